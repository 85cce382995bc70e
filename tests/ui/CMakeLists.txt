if(CUTLIST_GUI)
    cutlist_tests(cutlist_ui)
endif()
