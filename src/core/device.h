/* Devices, and the interface that each kind implements. */
#pragma once

#include "core/command.h"
#include "core/loop.h"

typedef struct DeviceOperations {
    /* Sets the local size of a range that was given none. */
    void (*choose_group_size)(const Device *device, Range *range, bool must_divide);
    /* Does what can fail before a launch is accepted, such as getting its code. */
    cl_int (*prepare)(const Device *device, Command *launch);
    /* The nanoseconds that a copy, fill or launch would keep a host core busy, or UNKNOWN_TIME. */
    uint64_t (*estimate)(const Command *command);
    /* Carries one out. Returns NULL, or why it could not. */
    const char *(*run)(const Device *device, const Command *command);
} DeviceOperations;

enum { MAX_DEVICE_NAME = 64, PRINTF_BUFFER_SIZE = 16 << 20 };

/* The answers to queries that differ between devices. */
typedef struct DeviceTraits {
    cl_device_type type;
    char name[MAX_DEVICE_NAME];
    cl_uchar uuid[CL_UUID_SIZE_KHR];
    cl_uint vendor_id;
    cl_uint megahertz;
    cl_ulong memory_size, max_allocation;
    cl_ulong cache_size;
    cl_ulong local_memory_size;
    cl_uint register_lanes[4]; /* For elements of 1, 2, 4 and 8 bytes. */
} DeviceTraits;

struct _cl_device_id {
    Object object;
    const DeviceOperations *operations;
    DeviceTraits traits;
    Cores cores;
    /* For sub-devices: what they were split from, and the request that did it. */
    Device *parent;
    size_t partition_length;
    cl_device_partition_property partition[];
};

/* The platform's devices, of which the first is the default. None if memory is short. */
Device *const *device_roots(cl_uint *count);

/* `cores` counts from the parent's first. NULL if memory is short. */
Device *device_split(Device *parent, Cores cores, const cl_device_partition_property *partition,
                     size_t partition_length);

/* A name-based identifier that is the same in every process. */
void device_make_uuid(const char *name, cl_uchar uuid[CL_UUID_SIZE_KHR]);

/* Each kind of device has one such function. */
Device *cpu_device_create(void);
