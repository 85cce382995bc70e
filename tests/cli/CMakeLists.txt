cutlist_tests()
add_dependencies(cli_commands_test cutlist)
