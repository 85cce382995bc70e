set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

# Test code is quicker to run than to optimise.
set(unoptimised -O0)

# Qt Test passes the checkout's path to every file, which would keep checkouts from sharing a compiler cache.
get_target_property(definitions Qt6::Test INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX QT_TESTCASE_)
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(cutlist_test_support STATIC ${support})
set_target_properties(cutlist_test_support PROPERTIES UNITY_BUILD ${CUTLIST_BATCHES})
target_include_directories(cutlist_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(cutlist_test_support PUBLIC cutlist_engine Qt6::Test Qt6::Network)
target_compile_options(cutlist_test_support PUBLIC ${unoptimised})
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "CUTLIST_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CUTLIST_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Tests never see the user's own settings, catalogs or recovery files. The frozen catalog hides the bundled prices.
function(cutlist_isolate test)
    set(home "${CMAKE_CURRENT_BINARY_DIR}/${test}.home")
    file(COPY "${PROJECT_SOURCE_DIR}/tests/reference/catalog/" DESTINATION "${home}/cutlist/catalogs")
    set_tests_properties(${test} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;XDG_DATA_HOME=${home};XDG_CONFIG_HOME=${home};XDG_STATE_HOME=${home};XDG_CACHE_HOME=${home}")
endfunction()

# cutlist_tests([LIBRARY...]): each NAME_test.cpp in this folder becomes the Qt Test program FOLDER_NAME_test.
function(cutlist_tests)
    get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        set(target ${folder}_${name})
        add_executable(${target} "${source}")
        qt_generate_moc("${source}" "${CMAKE_CURRENT_BINARY_DIR}/${name}.moc" TARGET ${target})
        target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.moc")
        target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
        target_link_libraries(${target} PRIVATE cutlist_test_support ${ARGN})
        add_test(NAME ${target} COMMAND ${target})
        cutlist_isolate(${target})
    endforeach()
endfunction()

# cutlist_script_test(NAME SCRIPT [ARGUMENT...]): a Python script of this folder becomes the test NAME.
function(cutlist_script_test name script)
    add_test(NAME ${name} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    cutlist_isolate(${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
