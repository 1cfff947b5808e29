/* Loads the ELF relocatable objects that the back end makes. */
#pragma once

#include "abi/bytes.h"

typedef struct LoadedSymbol {
    const char *name;
    void *address;
} LoadedSymbol;

/* All zeros when nothing is loaded. */
typedef struct Loaded {
    unsigned char *memory;
    size_t size;
    LoadedSymbol *symbols; /* Those that it defines, sorted by name. */
    size_t symbol_count;
    /* For a debugger, a copy of the object that says where its sections now lie. */
    unsigned char *image;
    size_t image_size;
} Loaded;

enum { LOADER_FAULT_BYTES = 160 };

/* `object` is aligned to 8 bytes. Its undefined symbols come from `variables`, or else from
 * imports.h. On failure nothing stays loaded and `fault` says why. */
bool loader_load(Bytes object, const Loaded *variables, bool for_debugger, Loaded *loaded,
                 char fault[LOADER_FAULT_BYTES]);
void loader_unload(Loaded *loaded);

/* NULL if it defines no such symbol. */
void *loader_find(const Loaded *loaded, const char *name);
