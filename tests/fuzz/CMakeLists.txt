# `run` builds these with libFuzzer. Here they are only compiled, so that they keep up with the engine.
add_library(cutlist_fuzz_targets OBJECT targets.cpp)
target_link_libraries(cutlist_fuzz_targets PRIVATE cutlist_engine)
