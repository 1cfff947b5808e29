#include "cli/text.h"

#include <stdio.h>
#include <string.h>

enum { BRIEF_CHARACTERS = 100 };

char *text_harmless(const char *text) {
    GString *result = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        bool valid = g_unichar_validate(character);
        if (valid && g_unichar_isprint(character))
            g_string_append_unichar(result, character);
        else if (valid && character > 0x7F)
            g_string_append_printf(result, "\\u%04x", character);
        else
            g_string_append_printf(result, "\\x%02x", (unsigned char)*text);
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
    return g_string_free(result, false);
}

char *text_brief(const char *text) {
    g_autofree char *whole = text_harmless(text);
    if (g_utf8_strlen(whole, -1) <= BRIEF_CHARACTERS) return g_steal_pointer(&whole);
    *g_utf8_offset_to_pointer(whole, BRIEF_CHARACTERS) = '\0';
    return g_strconcat(whole, "...", NULL);
}

json_t *text_json(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

bool text_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *harmless = text_harmless(message);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), harmless);
    return false;
}
