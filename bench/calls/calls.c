#include "calls.h"

#include "rows.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_PER_BUILTIN 0.2
#define SECONDS_PER_CALL 0.03
#define SECONDS_PER_SAMPLE 20e-6

enum { PIXEL_BYTES = 4, FEWEST_BYTES = 4096, FEWEST_SAMPLES = 5, MOST_SAMPLES = 2000 };

/* A call at one of its sizes, or else a kernel of built-ins. */
typedef struct NamedRow {
    char name[32];
    const Call *call;
    size_t size;
    const char *source;
} NamedRow;

static void add_call(GArray *rows, const Call *call, size_t size) {
    NamedRow row = {.call = call, .size = size};
    size_t unit = size >= M ? M : size >= K ? K : 1;
    const char *suffix = unit == M ? "M" : unit == K ? "K" : "";
    g_snprintf(row.name, sizeof row.name, "%s %.0zu%s", call->name, size / unit, suffix);
    g_strchomp(row.name);
    g_array_append_val(rows, row);
}

static void add_calls(GArray *rows, const Call *table) {
    for (const Call *call = table; call->name; call++)
        for (size_t i = 0; i < G_N_ELEMENTS(call->sizes); i++)
            if (i == 0 || call->sizes[i]) add_call(rows, call, call->sizes[i]);
}

static GArray *all_rows(void) {
    GArray *rows = g_array_new(false, false, sizeof(NamedRow));
    add_calls(rows, memory_calls);
    add_calls(rows, launch_calls);
    for (const BuiltinCall *builtin = builtin_calls; builtin->name; builtin++) {
        NamedRow row = {.source = builtin->source};
        g_strlcpy(row.name, builtin->name, sizeof row.name);
        g_array_append_val(rows, row);
    }
    return rows;
}

GStrv calls_list(void) {
    g_autoptr(GArray) rows = all_rows();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (unsigned i = 0; i < rows->len; i++)
        g_strv_builder_add(names, g_array_index(rows, NamedRow, i).name);
    return g_strv_builder_end(names);
}

static Store create_store(const Rig *rig, StoreKind kind, bool is_random) {
    cl_context context = rig->workload.context;
    Store store = {.kind = kind, .bytes = g_aligned_alloc(1, rig->bytes, FEWEST_BYTES)};
    for (size_t i = 0; i < rig->bytes / sizeof(cl_ulong); i++)
        ((cl_ulong *)store.bytes)[i] = is_random ? (i + 1) * 0x9e3779b97f4a7c15 : 0;
    cl_int status = CL_SUCCESS;
    if (kind == BUFFER || kind == IN_PLACE)
        store.memory =
            clCreateBuffer(context, kind == BUFFER ? CL_MEM_COPY_HOST_PTR : CL_MEM_USE_HOST_PTR,
                           rig->bytes, store.bytes, &status);
    /* A device with memory of its own then has the contents. */
    if (kind == IN_PLACE)
        CHECK(clEnqueueFillBuffer(rig->workload.queue, store.memory, "", 1, 0, 1, 0, NULL, NULL));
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
    if (store->kind == BUFFER || store->kind == IN_PLACE)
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
    double start = measure_now();
    for (int i = 0; i < count; i++) call->step(rig);
    return (measure_now() - start) / count;
}

/* Short steps are timed in runs, so that reading the clock costs nothing that shows. */
static double typical_time(const Call *call, Rig *rig) {
    int run = 1, count = 0;
    while (time_steps(call, rig, run) * run < SECONDS_PER_SAMPLE) run *= 2;
    double samples[MOST_SAMPLES], deadline = measure_now() + SECONDS_PER_CALL;
    while (count < FEWEST_SAMPLES || (count < MOST_SAMPLES && measure_now() < deadline))
        samples[count++] = time_steps(call, rig, run);
    return measure_median(samples, count);
}

static double measure_step(const Trial *trial, const Call *call, size_t size) {
    Rig rig = create_rig(trial->device_type, call, size);
    call->step(&rig);
    if (rig.is_absent) return INFINITY;
    measure_agreement(&(double){digest(&rig, &rig.to)}, 1, 0, trial->results_path);
    return call->figure ? call->figure(&rig) / G_USEC_PER_SEC : typical_time(call, &rig);
}

void calls_measure(Trial *trial) {
    g_autoptr(GArray) rows = all_rows();
    for (unsigned i = 0; i < rows->len; i++) {
        const NamedRow *row = &g_array_index(rows, NamedRow, i);
        if (!g_str_equal(row->name, trial->subject)) continue;
        if (row->call)
            trial->figures[FIGURE_RUN] = measure_step(trial, row->call, row->size);
        else
            measure_source(trial, row->source, "-cl-std=CL3.0", SECONDS_PER_BUILTIN);
    }
}
