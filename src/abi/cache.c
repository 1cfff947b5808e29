#include "abi/cache.h"

#include "abi/settings.h"
#include "abi/worker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_LIMIT_MIB = 512 };

/* As the XDG specification says, a variable that holds no absolute path counts as unset. */
static bool join(char directory[PATH_MAX], const char *variable, const char *rest) {
    const char *base = secure_getenv(variable);
    return base && *base == '/' && snprintf(directory, PATH_MAX, "%s/%s", base, rest) < PATH_MAX;
}

void cache_settings(CacheSettings *settings) {
    if (!join(settings->directory, "XDG_CACHE_HOME", "sorrel") &&
        !join(settings->directory, "HOME", ".cache/sorrel"))
        settings->directory[0] = 0;
    uint64_t limit_mib = setting_number(SETTING_CACHE_MIB, DEFAULT_LIMIT_MIB);
    settings->limit = settings->directory[0] ? limit_mib << 20 : 0;
}

Digest cache_key(Bytes request) {
    return digest_add(digest_add(worker_identity(), BYTES_OF(SORREL_VERSION)), request);
}

void cache_entry_path(const char *directory, Digest key, char path[CACHE_PATH_SIZE]) {
    snprintf(path, CACHE_PATH_SIZE, "%s/%016" PRIx64 "%016" PRIx64, directory, key.high, key.low);
}
