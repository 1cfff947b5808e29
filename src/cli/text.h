// Text from drivers, files and users, made harmless.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// Writes whatever a terminal would not simply show as \xNN or \uNNNN.
char *text_harmless(const char *text);
// The same, cut to the length of a line.
char *text_brief(const char *text);
// A JSON string, with U+FFFD for each byte that is not UTF-8.
json_t *text_json(const char *text);
// Prints the name of the command and a harmless message on standard error. Returns false.
bool text_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
