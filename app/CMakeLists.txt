add_subdirectory(cli)
if(CUTLIST_GUI)
    add_subdirectory(gui)
endif()
