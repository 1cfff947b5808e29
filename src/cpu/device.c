/* The CPU device. */
#include "core/device.h"

#include "abi/processor.h"
#include "core/host.h"
#include "core/numbers.h"
#include "core/programs/tiers.h"
#include "cpu/launch.h"
#include "cpu/shape.h"
#include "cpu/transfer.h"

#include <stdio.h>

/* Local memory is ordinary memory here. This much stays in a core's own cache, and is more than any
 * kernel written for a GPU asks for. */
enum { LOCAL_MEMORY_SIZE = 256 << 10 };

/* A kernel that shares memory may wait for the host, so it never passes for brief. Nor does a
 * checked one, whose faults belong to its event. */
static uint64_t estimate(const Command *command) {
    if (command->kind != COMMAND_LAUNCH) return transfer_estimate(command);
    const Launch *launch = &command->launch;
    return launch->shares_memory || launch->facts & FACT_CHECKED ? UNKNOWN_TIME
                                                                 : tiers_estimate(launch);
}

static const char *run(const Device *device, const Command *command) {
    if (command->kind == COMMAND_LAUNCH) return launch_run(device, command);
    transfer_run(device, command);
    return NULL;
}

static const DeviceOperations operations = {shape_choose_group_size, launch_prepare, estimate, run};

Device *cpu_device_create(void) {
    Device *device = object_create(sizeof *device, OBJECT_DEVICE, NULL, NULL);
    if (!device) return NULL;
    const Host *machine = host();
    device->operations = &operations;
    device->cores = (Cores){0, machine->cores};

    DeviceTraits *traits = &device->traits;
    *traits = (DeviceTraits){
        .type = CL_DEVICE_TYPE_CPU,
        .vendor_id = machine->pci_vendor,
        .megahertz = machine->megahertz,
        .memory_size = machine->memory,
        .max_allocation = machine->memory / 2,
        .cache_size = machine->cache_size,
        .cache_line = CACHE_LINE,
        .local_memory_size = LOCAL_MEMORY_SIZE,
        .svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
               CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS,
        .max_group_sizes = {MAX_WORK_GROUP_SIZE, MAX_WORK_GROUP_SIZE, MAX_WORK_GROUP_SIZE},
        .sub_group_size = SUB_GROUP_SIZE};
    (void)snprintf(traits->name, sizeof traits->name, "%s", machine->processor_name);
    device_make_uuid(traits->name, traits->uuid);

    unsigned register_bytes = isa_register_bytes(isa_selected());
    for (size_t i = 0; i < COUNT_OF(traits->register_lanes); i++)
        traits->register_lanes[i] = MIN(register_bytes >> i, 16); /* No vector type is wider. */
    return device;
}
