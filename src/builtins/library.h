/* The packed library of built-ins: written by pack.c during the build, read in place by the worker.
 *
 * It holds one small bitcode module per source name, with all that name's overloads, so that a
 * kernel pays only for the names that it uses. All offsets count from the library's first byte. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct LibraryEntry {
    uint32_t name; /* Mangled, and ending in a zero. */
    uint32_t module, module_size;
    uint32_t is_elementwise;
} LibraryEntry;

typedef struct Library {
    uint32_t count;
    LibraryEntry entries[]; /* Sorted by name. */
} Library;

extern const Library builtin_library;

/* A mangled name in two parts: "_Z3minii" is "min" and "ii". A plain name has no parameters. */
typedef struct MangledName {
    const char *base;
    size_t base_length;
    const char *parameters;
} MangledName;

static inline MangledName mangled_name_split(const char *name) {
    if (strncmp(name, "_Z", 2) != 0) return (MangledName){name, strlen(name), ""};
    char *base;
    size_t claimed = strtoul(name + 2, &base, 10);
    size_t length = strnlen(base, claimed);
    return (MangledName){base, length, base + length};
}
