/* Picks the best device. */
#include "query/internal.h"

typedef enum Kind { KIND_OTHER, KIND_CPU, KIND_ACCELERATOR, KIND_INTEGRATED, KIND_DISCRETE } Kind;

typedef struct Candidate {
    SqObject *device;
    Kind kind;
    cl_ulong speed;
} Candidate;

/* What a driver does not tell counts against its device. */
static Candidate rank(SqObject *device) {
    cl_device_type type = 0;
    cl_uint units = 0, clock = 0;
    bool integrated = true;
    sq_get(device, CL_DEVICE_TYPE, &type);
    sq_get(device, CL_DEVICE_HOST_UNIFIED_MEMORY, &integrated);
    sq_get(device, CL_DEVICE_MAX_COMPUTE_UNITS, &units);
    sq_get(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, &clock);

    Candidate candidate = {device, KIND_OTHER, (cl_ulong)units * (clock ? clock : 1)};
    if (type & CL_DEVICE_TYPE_CPU) candidate.kind = KIND_CPU;
    if (type & CL_DEVICE_TYPE_ACCELERATOR) candidate.kind = KIND_ACCELERATOR;
    if (type & CL_DEVICE_TYPE_GPU) candidate.kind = integrated ? KIND_INTEGRATED : KIND_DISCRETE;
    return candidate;
}

static void consider(SqObject *device, const SqRequirement *requirement, Candidate *best) {
    bool available = false;
    sq_get(device, CL_DEVICE_AVAILABLE, &available);
    if (!available || sq_unmet(requirement, device)) return;
    Candidate candidate = rank(device);
    if (!best->device || candidate.kind > best->kind ||
        (candidate.kind == best->kind && candidate.speed > best->speed))
        *best = candidate;
}

cl_int sq_best_device(SqObject *loader, const SqRequirement *requirement, SqObject **device) {
    SqObjects platforms = {0};
    cl_int failure = sq_platforms(loader, &platforms);
    Candidate best = {0};
    for (size_t i = 0; i < platforms.count; i++) {
        SqObjects devices = {0};
        cl_int status = sq_devices(platforms.items[i], &devices);
        if (failure == CL_SUCCESS) failure = status;
        for (size_t j = 0; j < devices.count; j++) consider(devices.items[j], requirement, &best);
    }
    if (!best.device) return failure == CL_SUCCESS ? CL_DEVICE_NOT_FOUND : failure;
    *device = best.device;
    return CL_SUCCESS;
}
