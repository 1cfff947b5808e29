/* Where the disk cache is and how its entries are named. An entry is a Reply, with a checksum that
 * includes its key. */
#pragma once

#include "abi/bytes.h"

#include <limits.h>

enum { CACHE_NAME_LENGTH = 32, CACHE_PATH_SIZE = PATH_MAX + 1 + CACHE_NAME_LENGTH };

typedef struct CacheSettings {
    char directory[PATH_MAX]; /* Empty if the environment names no place for it. */
    uint64_t limit;           /* In bytes. 0 turns the cache off. */
} CacheSettings;

void cache_settings(CacheSettings *settings);

/* Covers the caller's release, the worker's build and the request, which for machine code names
 * its instruction set. */
Digest cache_key(Bytes request);
void cache_entry_path(const char *directory, Digest key, char path[CACHE_PATH_SIZE]);
