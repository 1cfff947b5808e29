/* cl_khr_command_buffer. Debian's headers declare an older draft under the real names, so these
 * functions are reached through clGetExtensionFunctionAddressForPlatform alone. */
#pragma once

#include <stddef.h>

typedef struct ExtensionFunction {
    const char *name;
    void (*address)(void);
} ExtensionFunction;

#define EXTENSION_FUNCTION(name, function) {name, (void (*)(void))(function)}

/* Ends with an empty entry. */
extern const ExtensionFunction command_buffer_functions[];
