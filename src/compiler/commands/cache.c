/* `sorrel cache`. */
#include "compiler/commands/commands.h"
#include "compiler/worker/store.h"

#include <inttypes.h>
#include <stdio.h>

static void print_size(const char *label, uint64_t bytes) {
    printf("%-11s%.1f MiB\n", label, (double)bytes / (1 << 20));
}

int command_cache(char **words) {
    gboolean clear = FALSE;
    const GOptionEntry entries[] = {
        {"clear", 0, 0, G_OPTION_ARG_NONE, &clear, "Remove every entry", NULL},
        {0},
    };
    const Usage usage = {.summary = "Show or clear the cache of compiled programs.",
                         .options = entries};
    char **operands = usage_parse(&usage, words);
    if (!operands) return STATUS_TROUBLE;
    if (*operands) return usage_trouble("unexpected '%s'; the one option is --clear", *operands);

    CacheSettings settings;
    cache_settings(&settings);
    if (!*settings.directory)
        return usage_trouble("neither XDG_CACHE_HOME nor HOME is an absolute path");
    StoreUsage kept = store_trim(settings.directory, clear ? 0 : UINT64_MAX);
    text_print(stdout, "%-11s%s\n", "Directory", settings.directory);
    printf("%-11s%" PRIu64 "\n", "Entries", kept.entries);
    print_size("Size", kept.bytes);
    print_size("Limit", settings.limit);
    return clear && kept.entries ? usage_trouble("some entries cannot be removed") : STATUS_YES;
}
