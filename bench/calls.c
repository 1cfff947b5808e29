#include "calls.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_PER_CALL 0.03
#define SECONDS_PER_SAMPLE 20e-6

enum { PIXEL_BYTES = 4, FEWEST_BYTES = 4096, FEWEST_SAMPLES = 5, MOST_SAMPLES = 2000 };

static char *name_of(const Call *call, size_t size) {
    if (size >= 1 << 20) return g_strdup_printf("%s %zuM", call->name, size >> 20);
    if (size >= 1 << 10) return g_strdup_printf("%s %zuK", call->name, size >> 10);
    return call->sizes[0] ? g_strdup_printf("%s %zu", call->name, size) : g_strdup(call->name);
}

static size_t count_sizes(const Call *call) {
    size_t count = 1;
    while (count < G_N_ELEMENTS(call->sizes) && call->sizes[count]) count++;
    return count;
}

static void add_if_wanted(GStrvBuilder *names, const char *name, char **patterns) {
    bool wanted = !*patterns;
    for (; *patterns; patterns++) wanted |= g_pattern_match_simple(*patterns, name);
    if (wanted) g_strv_builder_add(names, name);
}

GStrv calls_list(char **patterns) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const Call *call = calls; call->name; call++) {
        for (size_t i = 0; i < count_sizes(call); i++) {
            g_autofree char *name = name_of(call, call->sizes[i]);
            add_if_wanted(names, name, patterns);
        }
    }
    for (const Function *function = functions; function->name; function++)
        add_if_wanted(names, function->name, patterns);
    return g_strv_builder_end(names);
}

static Store create_store(const Rig *rig, StoreKind kind, bool is_random) {
    cl_context context = rig->workload.context;
    Store store = {.kind = kind, .bytes = g_aligned_alloc(1, rig->bytes, FEWEST_BYTES)};
    for (size_t i = 0; i < rig->bytes / sizeof(cl_ulong); i++)
        ((cl_ulong *)store.bytes)[i] = is_random ? (i + 1) * 0x9e3779b97f4a7c15 : 0;
    cl_int status = CL_SUCCESS;
    if (kind == BUFFER)
        store.memory =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, rig->bytes, store.bytes, &status);
    if (kind == IMAGE) store.memory = workload_image(context, "rgba8", rig->square, store.bytes);
    if (kind == SVM) {
        void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, rig->bytes, 0);
        status = clEnqueueSVMMemcpy(rig->workload.queue, true, shared, store.bytes, rig->bytes, 0,
                                    NULL, NULL);
        store.bytes = shared;
    }
    workload_check(status, "creating the data");
    return store;
}

static double digest(const Rig *rig, const Store *store) {
    cl_command_queue queue = rig->workload.queue;
    if (store->kind == BUFFER)
        CHECK(clEnqueueReadBuffer(queue, store->memory, true, 0, rig->bytes, store->bytes, 0, NULL,
                                  NULL));
    if (store->kind == IMAGE)
        CHECK(clEnqueueReadImage(queue, store->memory, true, (size_t[3]){0}, rig->square, 0, 0,
                                 store->bytes, 0, NULL, NULL));
    if (store->kind == SVM)
        CHECK(clEnqueueSVMMap(queue, true, CL_MAP_READ, store->bytes, rig->bytes, 0, NULL, NULL));
    guint32 hash = 0;
    for (size_t i = 0; i < rig->bytes / sizeof hash; i++)
        hash = hash * 31 + ((guint32 *)store->bytes)[i];
    if (store->kind == SVM) CHECK(clEnqueueSVMUnmap(queue, store->bytes, 0, NULL, NULL));
    return hash;
}

static Rig create_rig(cl_device_type device_type, const Call *call, size_t size) {
    size_t side = sqrt((double)size / PIXEL_BYTES);
    Rig rig = {.size = size, .bytes = MAX(size, FEWEST_BYTES), .square = {side, side, 1}};
    workload_open(&rig.workload, device_type);
    CHECK(clGetContextInfo(rig.workload.context, CL_CONTEXT_DEVICES, sizeof(cl_device_id),
                           &rig.device, NULL));
    rig.from = create_store(&rig, call->from, true);
    rig.to = create_store(&rig, call->to, false);
    if (!call->source) return rig;
    workload_build(&rig.workload, call->source);
    workload_describe(&rig.workload, call->source);
    CHECK(call->to == SVM ? clSetKernelArgSVMPointer(rig.workload.kernel, 0, rig.to.bytes)
                          : clSetKernelArg(rig.workload.kernel, 0, sizeof(cl_mem), &rig.to.memory));
    return rig;
}

static double time_steps(const Call *call, Rig *rig, int count) {
    double start = now();
    for (int i = 0; i < count; i++) call->step(rig);
    return (now() - start) / count;
}

/* Short steps are timed in runs, so that reading the clock costs nothing that shows. */
static double typical_time(const Call *call, Rig *rig) {
    int run = 1, count = 0;
    while (time_steps(call, rig, run) * run < SECONDS_PER_SAMPLE) run *= 2;
    double samples[MOST_SAMPLES], deadline = now() + SECONDS_PER_CALL;
    while (count < FEWEST_SAMPLES || (count < MOST_SAMPLES && now() < deadline))
        samples[count++] = time_steps(call, rig, run);
    return median(samples, count);
}

static double measure_step(cl_device_type device_type, const Call *call, size_t size,
                           const char *results_path) {
    Rig rig = create_rig(device_type, call, size);
    call->step(&rig);
    if (rig.is_absent) return INFINITY;
    save_or_compare(&(double){digest(&rig, &rig.to)}, 1, 0, results_path);
    return call->figure ? call->figure(&rig) : 1e6 * typical_time(call, &rig);
}

void measure_call(cl_device_type device_type, const char *name, const char *results_path,
                  double figures[FIGURE_COUNT]) {
    for (const Call *call = calls; call->name; call++) {
        for (size_t i = 0; i < count_sizes(call); i++) {
            g_autofree char *candidate = name_of(call, call->sizes[i]);
            if (g_str_equal(candidate, name))
                figures[FIGURE_RUN] = measure_step(device_type, call, call->sizes[i], results_path);
        }
    }
    for (const Function *function = functions; function->name; function++) {
        if (!g_str_equal(function->name, name)) continue;
        measure_source(device_type, function->source, "-cl-std=CL3.0", results_path, figures);
        figures[FIGURE_RUN] *= 1e6;
    }
}
