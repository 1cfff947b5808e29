/* Memory that is freed all at once. */
#pragma once

#include <glib.h>

typedef GPtrArray Pool;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, g_ptr_array_unref)

static inline Pool *pool_new(void) { return g_ptr_array_new_with_free_func(g_free); }

static inline void *pool_adopt(Pool *pool, void *memory) {
    g_ptr_array_add(pool, memory);
    return memory;
}

#define POOL_NEW(pool, type, count) ((type *)pool_adopt(pool, g_new0(type, count)))
