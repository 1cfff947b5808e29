#include "abi/worker.h"

#include "abi/protocol.h"
#include "abi/settings.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char path[PATH_MAX + sizeof WORKER_NAME];
static Digest identity;

/* At load time, because the name that we were loaded by may be relative to a directory that the
 * application later leaves. */
__attribute__((constructor)) static void locate(void) {
    Dl_info unused;
    struct link_map *map;
    if (!dladdr1(path, &unused, (void **)&map, RTLD_DL_LINKMAP)) return;
    if (realpath(*map->l_name ? map->l_name : "/proc/self/exe", path))
        memcpy(strrchr(path, '/') + 1, WORKER_NAME, sizeof WORKER_NAME);
    else
        path[0] = 0;
}

const char *worker_path(void) { return path; }

/* The linker puts the build id, a hash of the whole file, in its first 4 KiB. */
static void identify(void) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    char head[4 << 10];
    if (read(descriptor, head, sizeof head) == sizeof head)
        identity = digest_add(NO_DIGEST, BYTES_OF(head));
    close(descriptor);
}

Digest worker_identity(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, identify);
    return identity;
}

uint64_t worker_seconds(void) { return setting_number(SETTING_COMPILE_SECONDS, 0); }
