cutlist_tests()
add_dependencies(cli_commands_test cutlist)
add_dependencies(cli_revisions_test cutlist)
