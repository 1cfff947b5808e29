#include "compiler/worker/commands.h"

void command_print(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (g_unichar_iscntrl(character) && character != '\n' && character != '\t')
            g_string_append_printf(safe, "\\x%02x", character);
        else
            g_string_append_unichar(safe, character);
    }
    fputs(safe->str, stream);
}
