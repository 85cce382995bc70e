# Each NAME_benchmark.cpp becomes a Google Benchmark program. `ratios` runs those behind docs/performance.md.
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE cutlist_literal benchmark::benchmark)
endforeach()
