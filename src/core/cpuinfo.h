/* Reads the text of /proc/cpuinfo, as far as it describes the first processor. */
#pragma once

#include <stddef.h>

/* The rest of the text from the key's value on, or "" if it has no such key. */
const char *cpuinfo_value(const char *text, const char *key);

void cpuinfo_name(const char *text, char *name, size_t capacity);
