/* Text from drivers, files and users, made harmless. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Writes whatever a terminal would not simply show as \xNN or \uNNNN. */
char *text_harmless(const char *text);
/* The same, cut to the length of a line. */
char *text_brief(const char *text);
/* Prints harmless text, in which line ends and tabs stay as they are. */
void text_print(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints the name of the command and a harmless message on standard error. Returns false. */
bool text_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
