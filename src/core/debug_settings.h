/* The settings that help to find a kernel's faults. Each is read once. */
#pragma once

#include <stdbool.h>

typedef struct DebugSettings {
    bool checks;   /* SORREL_CHECK */
    bool perf_map; /* SORREL_PERF_MAP */
} DebugSettings;

const DebugSettings *debug_settings(void);
