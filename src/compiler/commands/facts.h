/* Turns the options of `sorrel build` into the facts that a launch would supply. */
#pragma once

#include "abi/code.h"
#include "abi/kernel.h"

#include <glib.h>

typedef struct FactOptions {
    char *isa, *tier, *local, *global;
    char **arguments; /* Each is NAME=VALUE. */
    gboolean distinct_buffers, any_launch, checked;
} FactOptions;

/* Both print their complaints and return an exit status. */

/* The facts that hold for every kernel. */
int facts_parse(const FactOptions *options, CodeFacts *facts);
/* Adds the values of those arguments that this kernel has, and adds their texts to `used`. */
int facts_add_arguments(const FactOptions *options, const KernelInfo *kernel, CodeFacts *facts,
                        GHashTable *used);
