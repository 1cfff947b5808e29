#include "compiler/frontend/mending.h"

static bool has_prefix(Bytes text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

GString *mend_encoding(Bytes text) {
    g_autofree char *converted = NULL;
    size_t size;
    if (has_prefix(text, "\xff\xfe") || has_prefix(text, "\xfe\xff"))
        converted = g_convert(text.data, text.size, "UTF-8", "UTF-16", NULL, &size, NULL);
    if (converted) text = (Bytes){converted, size};

    static const char marked_line[] = "\n\xef\xbb\xbf";
    const size_t length = strlen(marked_line);
    GString *result = g_string_sized_new(text.size);
    const char *next = text.data, *end = next + text.size;
    for (const char *mark; (mark = memmem(next, end - next, marked_line, length));
         next = mark + length)
        g_string_append_len(result, next, mark + 1 - next);
    return g_string_append_len(result, next, end - next);
}

GString *mend_ptx_outputs(GString *text) {
    g_autoptr(GString) old = text;
    g_autoptr(GRegex) output = g_regex_new("\"[=+]&?[hlfd](?=\"\\s*\\()", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *result = g_string_sized_new(old->len);
    int copied = 0;
    for (g_regex_match_full(output, old->str, old->len, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = copied;
        g_match_info_fetch_pos(match, 0, NULL, &copied);
        g_string_append(g_string_append_len(result, old->str + start, copied - start), "r");
    }
    return g_string_append_len(result, old->str + copied, old->len - copied);
}
