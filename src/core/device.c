#include "core/device.h"

#include "abi/bytes.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

static Device *roots[1];
static cl_uint root_count;

static void find_roots(void) {
    Device *cpu = cpu_device_create();
    if (cpu) roots[root_count++] = cpu;
}

Device *const *device_roots(cl_uint *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_roots);
    *count = root_count;
    return roots;
}

static void sub_device_finalize(void *device) { object_release(((Device *)device)->parent); }

Device *device_split(Device *parent, Cores cores, const cl_device_partition_property *partition,
                     size_t partition_length) {
    size_t partition_size = partition_length * sizeof *partition;
    Device *device =
        object_create(sizeof *device + partition_size, OBJECT_DEVICE, NULL, sub_device_finalize);
    if (!device) return NULL;
    device->operations = parent->operations;
    device->traits = parent->traits;
    device->cores = (Cores){parent->cores.first + cores.first, cores.count};
    device->parent = object_retain(parent);
    device->partition_length = partition_length;
    memcpy(device->partition, partition, partition_size);
    return device;
}

void device_make_uuid(const char *name, cl_uchar uuid[CL_UUID_SIZE_KHR]) {
    Digest digest = digest_add(NO_DIGEST, (Bytes){name, strlen(name)});
    static_assert(sizeof digest == CL_UUID_SIZE_KHR, "a digest fills a UUID");
    memcpy(uuid, &digest, sizeof digest);
    /* RFC 9562's version 8, whose other bits are the maker's own. */
    uuid[6] = (uuid[6] & 0x0f) | 0x80;
    uuid[8] = (uuid[8] & 0x3f) | 0x80;
}
