#include "core/device.h"

#include "abi/bytes.h"
#include "abi/settings.h"
#include "core/error.h"
#include "core/numbers.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

static Device *sites[MAX_SITES], *stager;

static void find_cpu(void) { sites[HOST_SITE] = cpu_device_create(); }

static void find_gpus(void) {
    enum { STAGING_CORES = 6 };
    cuda_devices_create(sites);
    Device *cpu = sites[HOST_SITE];
    if (sites[HOST_SITE + 1] && cpu->cores.count > STAGING_CORES)
        stager =
            device_split(cpu, (Cores){0, STAGING_CORES}, &(cl_device_partition_property){0}, 1);
}

const Device *device_for_staging(void) { return stager ? stager : sites[HOST_SITE]; }

const Device *device_at(unsigned site) { return sites[site]; }

/* Each type once, and then 0. */
static bool read_order(cl_device_type order[2]) {
    char list[SETTING_SIZE], *rest = list;
    if (!setting_read(SETTING_DEVICES, list)) return false;
    for (const char *word; (word = strtok_r(rest, ", \t", &rest));) {
        bool is_cpu = strcasecmp(word, "cpu") == 0;
        if (!is_cpu && strcasecmp(word, "gpu") != 0) {
            setting_reject(SETTING_DEVICES);
            return false;
        }
        cl_device_type type = is_cpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
        if (type != order[0]) order[order[0] != 0] = type;
    }
    return order[0];
}

cl_int device_list(cl_device_type types, Device *found[MAX_SITES], cl_uint *count) {
    static pthread_once_t cpu_once = PTHREAD_ONCE_INIT, gpus_once = PTHREAD_ONCE_INIT;
    static const cl_device_type usual[] = {CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU};
    cl_device_type given[COUNT_OF(usual)] = {0};
    const cl_device_type *order = read_order(given) ? given : usual;
    *count = 0;
    pthread_once(&cpu_once, find_cpu);
    REQUIRE_ALLOCATED(sites[HOST_SITE]);
    bool wants_default = types & CL_DEVICE_TYPE_DEFAULT;
    for (size_t i = 0; i < COUNT_OF(usual) && order[i]; i++) {
        if (!wants_default && !(types & order[i])) continue;
        bool is_cpu = order[i] == CL_DEVICE_TYPE_CPU;
        if (!is_cpu) pthread_once(&gpus_once, find_gpus);
        unsigned end = is_cpu ? HOST_SITE + 1 : MAX_SITES;
        for (unsigned site = is_cpu ? HOST_SITE : HOST_SITE + 1; site < end && sites[site];
             site++) {
            if (wants_default || types & order[i]) found[(*count)++] = sites[site];
            wants_default = false;
        }
    }
    return CL_SUCCESS;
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
