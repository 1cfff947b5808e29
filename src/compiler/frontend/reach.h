/* Which functions and variables of a module each one refers to. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

typedef struct Reference {
    LLVMValueRef target; /* A function or a variable. */
    LLVMValueRef site;   /* The first instruction that names it; NULL in an initialiser. */
} Reference;

/* Remembers the answers, so that code which many kernels share is walked once. */
typedef GHashTable Reach;

Reach *reach_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, g_hash_table_unref)

/* The Reference of each global that this one names itself. It reads a lazy function's body. */
const GArray *reach_references(Reach *reach, LLVMValueRef global);

/* Adds `root` and all that it refers to, directly or not, to a set. */
void reach_add_closure(Reach *reach, LLVMValueRef root, GHashTable *closure);
