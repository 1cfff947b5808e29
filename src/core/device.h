/* Devices, and the interface that each kind implements. */
#pragma once

#include "core/accelerator.h"
#include "core/threads/loop.h"

typedef struct DeviceOperations {
    /* Sets the local size of a range that was given none. */
    void (*choose_group_size)(const Device *device, Range *range, bool must_divide);
    /* Does what can fail before a launch is accepted, such as getting its code. */
    cl_int (*prepare)(const Device *device, Command *launch);
    /* The nanoseconds that a copy, fill or launch would keep a host core busy, or UNKNOWN_TIME. */
    uint64_t (*estimate)(const Command *command);
    /* Carries one out, unless the device is an accelerator. Returns NULL, or why it could not. */
    const char *(*run)(const Device *device, const Command *command);
} DeviceOperations;

enum { MAX_DEVICE_NAME = 64, PRINTF_BUFFER_SIZE = 16 << 20 };

/* A site is a memory that objects can be in: the host's, or an accelerator's. */
enum { HOST_SITE = 0, MAX_SITES = 17 };

/* For cl_nv_device_attribute_query. */
typedef struct NvidiaTraits {
    cl_uint major, minor, registers_per_block, warp_size;
    cl_bool overlaps_copies, limits_kernel_time, is_integrated;
} NvidiaTraits;

/* The answers to queries that differ between devices. */
typedef struct DeviceTraits {
    cl_device_type type;
    char name[MAX_DEVICE_NAME];
    cl_uchar uuid[CL_UUID_SIZE_KHR];
    cl_uint vendor_id;
    unsigned own_capabilities; /* The kinds that it has beyond those of every device. */
    cl_uint multiprocessors;   /* Of an accelerator. */
    cl_uint megahertz;
    cl_ulong memory_size, max_allocation;
    cl_ulong cache_size;
    cl_uint cache_line;
    cl_ulong local_memory_size;
    cl_bool corrects_errors;
    cl_device_svm_capabilities svm;
    size_t max_group_sizes[3]; /* The first also bounds the whole group. */
    size_t sub_group_size;
    NvidiaTraits nvidia;
    cl_uint register_lanes[4]; /* For elements of 1, 2, 4 and 8 bytes. */
} DeviceTraits;

struct _cl_device_id {
    Object object;
    const DeviceOperations *operations;
    const Accelerator *accelerator; /* NULL for the CPU. */
    unsigned site;
    unsigned queue_counts[MAX_STREAMS]; /* For each stream, under the runtime's lock. */
    DeviceTraits traits;
    Cores cores;
    /* For sub-devices: what they were split from, and the request that did it. */
    Device *parent;
    size_t partition_length;
    cl_device_partition_property partition[];
};

/* The platform's devices of these types, in the order of SORREL_DEVICES, whose first is the
 * default. A GPU's driver is started only if the answer depends on it. */
cl_int device_list(cl_device_type types, Device *found[MAX_SITES], cl_uint *count);

/* NULL if there is none. The CPU is there even if SORREL_DEVICES hides it. */
const Device *device_at(unsigned site);

/* As many of the CPU's cores as keep up with a bus. More only take longer to gather. */
const Device *device_for_staging(void);

/* Until an accelerator has done all that the stream was given. Returns NULL, or why it
 * could not. */
static inline const char *stream_wait(Stream stream) {
    return stream.device->accelerator ? stream.device->accelerator->wait(stream, NULL) : NULL;
}

/* `cores` counts from the parent's first. NULL if memory is short. */
Device *device_split(Device *parent, Cores cores, const cl_device_partition_property *partition,
                     size_t partition_length);

/* A name-based identifier that is the same in every process. */
void device_make_uuid(const char *name, cl_uchar uuid[CL_UUID_SIZE_KHR]);

/* Each kind of device has one such function. */
Device *cpu_device_create(void);
void cuda_devices_create(Device *sites[MAX_SITES]);
