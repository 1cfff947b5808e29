/* Sub-devices and timers. */
#include "core/device.h"

#include "api/entry.h"
#include "core/host.h"
#include "core/threads/sync.h"

typedef struct Partition {
    cl_uint count;
    cl_uint cores[MAX_CORES];
    size_t length; /* Of the request, with its terminator. */
} Partition;

static cl_int split_equally(cl_uint available, const cl_device_partition_property *request,
                            Partition *partition) {
    cl_device_partition_property cores = request[1];
    REQUIRE(cores > 0 && request[2] == 0, CL_INVALID_VALUE,
            "an equal partition takes one positive number");
    REQUIRE(cores <= available, CL_INVALID_DEVICE_PARTITION_COUNT,
            "the device has only %u compute units", available);
    REQUIRE(cores < available, CL_DEVICE_PARTITION_FAILED,
            "a sub-device with all %u compute units divides nothing", available);
    while (partition->count < available / cores) partition->cores[partition->count++] = cores;
    partition->length = 3;
    return CL_SUCCESS;
}

static cl_int split_by_counts(cl_uint available, const cl_device_partition_property *request,
                              Partition *partition) {
    const cl_device_partition_property *cores = request + 1;
    for (; *cores != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; cores++) {
        REQUIRE(*cores > 0 && *cores <= available, CL_INVALID_DEVICE_PARTITION_COUNT,
                "a sub-device asks for %ld compute units, and %u are left", *cores, available);
        available -= *cores;
        partition->cores[partition->count++] = *cores;
    }
    REQUIRE(partition->count, CL_INVALID_DEVICE_PARTITION_COUNT, "the list of counts is empty");
    REQUIRE(cores[1] == 0, CL_INVALID_VALUE, "more follows the list of counts");
    partition->length = partition->count + 3;
    return CL_SUCCESS;
}

static cl_int read_partition(const Device *device, const cl_device_partition_property *request,
                             Partition *partition) {
    cl_uint cores = device->cores.count;
    REQUIRE(request, CL_INVALID_VALUE, "the properties are NULL");
    REQUIRE(cores > 1, CL_INVALID_VALUE, "a device with one compute unit cannot be partitioned");
    if (*request == CL_DEVICE_PARTITION_EQUALLY) return split_equally(cores, request, partition);
    if (*request == CL_DEVICE_PARTITION_BY_COUNTS)
        return split_by_counts(cores, request, partition);
    return fail(CL_INVALID_VALUE, "0x%lx is no supported way to partition", *request);
}

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties,
                          cl_uint num_devices, cl_device_id *out_devices,
                          cl_uint *num_devices_ret) {
    ENTER(device, OBJECT_DEVICE);
    Partition partition = {0};
    TRY(read_partition(device, properties, &partition));
    REQUIRE(!out_devices || num_devices >= partition.count, CL_INVALID_VALUE,
            "there is room for %u of %u sub-devices", num_devices, partition.count);
    for (cl_uint i = 0, first = 0; out_devices && i < partition.count;
         first += partition.cores[i++]) {
        out_devices[i] =
            device_split(device, (Cores){first, partition.cores[i]}, properties, partition.length);
        if (out_devices[i]) continue;
        while (i-- > 0) object_release(out_devices[i]);
        return fail(CL_OUT_OF_HOST_MEMORY, "out of memory");
    }
    if (num_devices_ret) *num_devices_ret = partition.count;
    return CL_SUCCESS;
}

/* Root devices live for ever and are not counted. */
static bool is_root(const Device *device) {
    return object_is(device, OBJECT_DEVICE) && !device->parent;
}

cl_int clRetainDevice(cl_device_id device) {
    return is_root(device) ? CL_SUCCESS : retain_handle(__func__, device, OBJECT_DEVICE);
}

cl_int clReleaseDevice(cl_device_id device) {
    return is_root(device) ? CL_SUCCESS : release_handle(__func__, device, OBJECT_DEVICE);
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong *host_timestamp) {
    ENTER(device, OBJECT_DEVICE);
    REQUIRE(host_timestamp, CL_INVALID_VALUE, "the place for the timestamp is NULL");
    *host_timestamp = clock_now();
    return CL_SUCCESS;
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_timestamp,
                               cl_ulong *host_timestamp) {
    ENTER(device, OBJECT_DEVICE);
    REQUIRE(device_timestamp && host_timestamp, CL_INVALID_VALUE,
            "a place for a timestamp is NULL");
    *device_timestamp = *host_timestamp = clock_now();
    return CL_SUCCESS;
}
