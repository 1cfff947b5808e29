/* What the functions that a whole work-group shares need to know of it. */
#pragma once

#include "builtins/overloads.h"

HELPER uint work_group_size(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}
