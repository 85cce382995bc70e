foreach(folder cases computed types v1.14)
    cutlist_script_test(reference_${folder} check $<TARGET_FILE:cutlist> "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
endforeach()
cutlist_script_test(reference_faults check $<TARGET_FILE:cutlist> "${PROJECT_SOURCE_DIR}/tests/faults/inputs/karpenter")
