/* Formats what a launch's printf calls recorded. */
#pragma once

#include <stdio.h>

#include "abi/launch.h"

/* Prints and flushes the records, then zeroes them and `used`, so that the buffer is ready for
 * another launch. The records point into the kernel's code, which must still be loaded. */
void printf_drain(PrintfBuffer *buffer, FILE *stream);
