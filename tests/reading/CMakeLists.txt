cutlist_tests()
