#include "cli/commands.h"

#include <stdio.h>

int command_info(int argc, char **argv) {
    (void)argc;
    fprintf(stderr, "sorrel %s: not available in this build\n", argv[0]);
    return STATUS_TROUBLE;
}
