#include "terminal/usage.h"

#include <errno.h>

static bool asks_for_help(char **words) {
    const char *const *list = (const char *const *)words;
    return g_strv_contains(list, "-h") || g_strv_contains(list, "--help");
}

char **usage_parse(const Usage *usage, char **words) {
    g_autoptr(GOptionContext) parser = g_option_context_new(usage->synopsis);
    g_option_context_set_summary(parser, usage->summary);
    g_option_context_set_description(parser, usage->footer);
    g_option_context_add_main_entries(parser, usage->options, NULL);
    g_option_context_set_strict_posix(parser, usage->operands == OPERANDS_LAST);
    g_option_context_set_ignore_unknown_options(parser, usage->operands == OPERANDS_WITH_OPTIONS);
    /* GLib would take the h of -cl-fast-relaxed-math for a call for help. */
    g_option_context_set_help_enabled(parser, asks_for_help(words));

    int count = (int)g_strv_length(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &count, &words, &error)) {
        text_complain("%s", error->message);
        return NULL;
    }
    words[count] = NULL;
    /* GLib leaves the separator in if an operand looks like an option. */
    return words + 1 + (count > 1 && g_str_equal(words[1], "--"));
}

int usage_finish(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    return usage_trouble("cannot write the output: %s", g_strerror(errno));
}
