add_executable(cutlist-gui main.cpp screenshot.cpp)
target_link_libraries(cutlist-gui PRIVATE cutlist_ui)
