# cutlist_layer(NAME [USES layer...] [LINKS library...])
#
# Makes the folder NAME into the object library cutlist_NAME. It may include its own headers, those of the layers that
# it USES, and theirs in turn. Any other project include fails the build.
function(cutlist_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
    set(target cutlist_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp" "${name}/*.h")
    add_library(${target} OBJECT)
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX UNITY_BUILD ${CUTLIST_BATCHES})
    target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${arg_LINKS})

    set(allowed ${name})
    foreach(layer IN LISTS arg_USES)
        get_target_property(inherited cutlist_${layer} CUTLIST_ALLOWED_LAYERS)
        list(APPEND allowed ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_target_properties(${target} PROPERTIES CUTLIST_ALLOWED_LAYERS "${allowed}")

    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.layers")
    list(JOIN allowed "|" pattern)
    add_custom_command(OUTPUT "${stamp}" DEPENDS ${sources} VERBATIM COMMENT "Checking the includes of ${name}"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}" "-DALLOWED=${pattern}"
                "-DSTAMP=${stamp}" -P "${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake")
    target_sources(${target} PRIVATE "${stamp}")
endfunction()
