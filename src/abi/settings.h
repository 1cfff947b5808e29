/* The environment variables that steer Sorrel. A mistaken one counts as unset, and is named once on
 * stderr, since an application would pass on no more than an error code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Setting {
    SETTING_LOG,
    SETTING_DEVICES,
    SETTING_THREADS,
    SETTING_ISA,
    SETTING_TIER,
    SETTING_CHECK,
    SETTING_PERF_MAP,
    SETTING_CACHE_MIB,
    SETTING_COMPILE_SECONDS,
    SETTING_COUNT,
} Setting;

enum { SETTING_SIZE = 64 };

/* Gets the value without the blanks around it. False if there is none. */
bool setting_read(Setting setting, char value[SETTING_SIZE]);
/* For a value that the caller cannot make sense of. */
void setting_reject(Setting setting);

uint32_t setting_number(Setting setting, uint32_t otherwise);
bool setting_is_on(Setting setting);
