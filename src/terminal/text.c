#include "terminal/text.h"

#include <string.h>

enum { BRIEF_CHARACTERS = 100 };

static char *escape(const char *text, const char *kept) {
    GString *result = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        bool valid = g_unichar_validate(character);
        if (valid && (g_unichar_isprint(character) || strchr(kept, *text)))
            g_string_append_unichar(result, character);
        else if (valid && character > 0x7F)
            g_string_append_printf(result, "\\u%04x", character);
        else
            g_string_append_printf(result, "\\x%02x", (unsigned char)*text);
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
    return g_string_free(result, false);
}

char *text_harmless(const char *text) { return escape(text, ""); }

char *text_brief(const char *text) {
    g_autofree char *whole = text_harmless(text);
    if (g_utf8_strlen(whole, -1) <= BRIEF_CHARACTERS) return g_steal_pointer(&whole);
    *g_utf8_offset_to_pointer(whole, BRIEF_CHARACTERS) = '\0';
    return g_strconcat(whole, "...", NULL);
}

void text_print(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *harmless = escape(text, "\n\t");
    fputs(harmless, out);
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
