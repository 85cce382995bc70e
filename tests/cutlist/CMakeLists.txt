cutlist_tests()

# Built here too, so that the manual's example gets the project's warnings and lint.
add_executable(fleet_cost "${PROJECT_SOURCE_DIR}/docs/api-example/fleet_cost.cpp")
target_link_libraries(fleet_cost PRIVATE cutlist_engine)
