# Optimised like the engine, since the benchmarks race the two.
add_library(cutlist_literal STATIC engine_round.cpp literal_consolidation.cpp literal_round.cpp literal_topology.cpp
                                   ticking_replay.cpp)
target_include_directories(cutlist_literal PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(cutlist_literal PUBLIC cutlist_engine)
