file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cutlist ${sources})
set_target_properties(cutlist PROPERTIES UNITY_BUILD ${CUTLIST_BATCHES})
target_link_libraries(cutlist PRIVATE cutlist_engine Threads::Threads)
target_include_directories(cutlist SYSTEM PRIVATE $<TARGET_PROPERTY:CLI11::CLI11,INTERFACE_INCLUDE_DIRECTORIES>)
# CLI11 takes far longer to optimise than it ever runs.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
