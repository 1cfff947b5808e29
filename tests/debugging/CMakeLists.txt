sorrel_add_test(checked EACH_TIER SOURCES checked.c)
sorrel_add_test(tools SOURCES tools.c)
