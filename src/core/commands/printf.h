/* Formats what a launch's printf calls recorded. */
#pragma once

#include "abi/launch.h"

#include <stdio.h>

/* A host copy of the device memory that holds a kernel's strings. It ends in a zero. */
typedef struct PrintfStrings {
    uintptr_t address;
    size_t size;
    char *copy;
} PrintfStrings;

/* Prints and flushes the records, then zeroes them and `used`, so that the buffer is ready for
 * another launch. The records point into `strings` or, if that is NULL, into the kernel's code,
 * which must still be loaded. */
void printf_drain(PrintfBuffer *buffer, const PrintfStrings *strings, FILE *stream);
