#include <inttypes.h>
#include <stdio.h>

#include "compiler/worker/commands.h"
#include "compiler/worker/store.h"

static void print_size(const char *label, uint64_t bytes) {
    printf("%-11s%.1f MiB\n", label, (double)bytes / (1 << 20));
}

int run_cache(int argc, char **argv) {
    gboolean clear = FALSE;
    const GOptionEntry entries[] = {
        {"clear", 0, 0, G_OPTION_ARG_NONE, &clear, "Remove every entry", NULL},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_summary(parser, "Shows or clears the cache of compiled programs.");
    g_option_context_add_main_entries(parser, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &error))
        return command_trouble("%s", error->message);
    if (argc > 1) return command_trouble("unexpected '%s'; the one option is --clear", argv[1]);

    CacheSettings settings;
    cache_settings(&settings);
    if (!*settings.directory)
        return command_trouble("neither XDG_CACHE_HOME nor HOME is an absolute path");
    StoreUsage usage = store_trim(settings.directory, clear ? 0 : UINT64_MAX);
    command_print(stdout, "%-11s%s\n", "Directory", settings.directory);
    printf("%-11s%" PRIu64 "\n", "Entries", usage.entries);
    print_size("Size", usage.bytes);
    print_size("Limit", settings.limit);
    return clear && usage.entries ? command_trouble("some entries cannot be removed")
                                  : EXIT_SUCCESS;
}
