#include "abi/settings.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

static const struct {
    const char *name, *takes;
} settings[SETTING_COUNT] = {
    [SETTING_LOG] = {"SORREL_LOG", "the word errors"},
    [SETTING_DEVICES] = {"SORREL_DEVICES", "a list of cpu and gpu"},
    [SETTING_THREADS] = {"SORREL_THREADS", "a number of threads"},
    [SETTING_ISA] = {"SORREL_ISA", "sse2, avx2, avx512 or avx512vbmi on x86-64, neon on AArch64"},
    [SETTING_TIER] = {"SORREL_TIER", "one-lane, quick or tuned"},
    [SETTING_CHECK] = {"SORREL_CHECK", "1 or 0"},
    [SETTING_PERF_MAP] = {"SORREL_PERF_MAP", "1 or 0"},
    [SETTING_CACHE_MIB] = {"SORREL_CACHE_MIB", "a number of MiB, without a unit"},
    [SETTING_COMPILE_SECONDS] = {"SORREL_COMPILE_SECONDS", "a number of seconds, without a unit"},
};

void setting_reject(Setting setting) {
    static atomic_bool was_named[SETTING_COUNT];
    if (!atomic_exchange(&was_named[setting], true))
        (void)fprintf(stderr, "sorrel: %s is ignored, as it takes %s\n", settings[setting].name,
                      settings[setting].takes);
}

bool setting_read(Setting setting, char value[SETTING_SIZE]) {
    const char *text = secure_getenv(settings[setting].name);
    if (!text) return false;
    text += strspn(text, BLANKS);
    int length = (int)strlen(text);
    while (length && strchr(BLANKS, text[length - 1])) length--;
    if (snprintf(value, SETTING_SIZE, "%.*s", length, text) < SETTING_SIZE) return length;
    setting_reject(setting);
    return false;
}

uint32_t setting_number(Setting setting, uint32_t otherwise) {
    char value[SETTING_SIZE], *end;
    if (!setting_read(setting, value)) return otherwise;
    unsigned long number = strtoul(value, &end, 10);
    if (!*end && number <= UINT32_MAX) return number;
    setting_reject(setting);
    return otherwise;
}

bool setting_is_on(Setting setting) {
    static const char *const words[][2] = {
        {"0", "1"}, {"off", "on"}, {"no", "yes"}, {"false", "true"}};
    char value[SETTING_SIZE];
    if (!setting_read(setting, value)) return false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        for (int is_on = 0; is_on < 2; is_on++)
            if (strcasecmp(value, words[i][is_on]) == 0) return is_on;
    setting_reject(setting);
    return false;
}
