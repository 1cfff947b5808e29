add_library(sorrel-terminal STATIC text.c usage.c)
target_link_libraries(sorrel-terminal PUBLIC PkgConfig::GLIB)
