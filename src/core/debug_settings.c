#include "core/debug_settings.h"

#include "abi/settings.h"

#include <pthread.h>

static DebugSettings settings;

static void read_settings(void) {
    settings = (DebugSettings){setting_is_on(SETTING_CHECK), setting_is_on(SETTING_PERF_MAP)};
}

const DebugSettings *debug_settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}
