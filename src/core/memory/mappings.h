/* The regions of a memory object that the application has mapped. */
#pragma once

#include "core/memory/memory.h"

/* In bytes for a buffer and in pixels for an image. */
typedef struct Box {
    size_t origin[3], extent[3];
} Box;

/* Adding fails if two that are written would overlap. */
cl_int mappings_add(Memory *memory, const void *pointer, const Box *box, bool writes);
bool mappings_find(Memory *memory, const void *pointer, Box *box, bool *writes);
void mappings_remove(Memory *memory, const void *pointer);
void mappings_clear(Memory *memory);
