#include "core/debug_settings.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static DebugSettings settings;

static bool is_on(const char *name) {
    const char *value = secure_getenv(name);
    return value && *value && strcmp(value, "0") != 0;
}

static void read_settings(void) {
    settings = (DebugSettings){is_on("SORREL_CHECK"), is_on("SORREL_PERF_MAP")};
}

const DebugSettings *debug_settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}
