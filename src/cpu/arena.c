#include "cpu/arena.h"

#include "core/memory/storage.h"
#include "core/numbers.h"

#include <pthread.h>

enum { ARENA_STEP = 32 << 10, MAX_UNUSED = 16 << 20 };

typedef struct Arena {
    Storage storage;
    size_t size;
} Arena;

static _Thread_local Arena arena;
static pthread_key_t exit_key;
static bool has_exit_key;

static void empty(void *object) {
    Arena *emptied = object;
    storage_free(&emptied->storage);
    *emptied = (Arena){0};
}

static void create_exit_key(void) { has_exit_key = pthread_key_create(&exit_key, empty) == 0; }

void *arena_reserve(size_t size) {
    if (size < arena.size && arena.size - size <= MAX_UNUSED) return arena.storage.data;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_exit_key);
    if (!has_exit_key || pthread_setspecific(exit_key, &arena) != 0) return NULL;

    empty(&arena);
    size = round_up(size + 1, ARENA_STEP);
    if (storage_allocate(&arena.storage, size, 0)) arena.size = size;
    return arena.storage.data;
}
