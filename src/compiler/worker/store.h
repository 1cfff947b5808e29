/* Writes the disk cache and keeps it within its limit. Whatever fails is just not cached. */
#pragma once

#include "abi/cache.h"

#include <glib.h>

typedef struct StoreUsage {
    uint64_t entries, bytes;
} StoreUsage;

void store_put(const char *directory, uint64_t limit, Digest key, Bytes entry);

/* Removes the entries that were used longest ago until the rest fit, and returns what remains. */
StoreUsage store_trim(const char *directory, uint64_t limit);
