#include "cpu/faults.h"

#include "core/error.h"
#include "core/numbers.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local struct {
    jmp_buf *way_out;
    Fault fault; /* Its item is as the code gave it. */
} current;

void faults_handle(const CheckSite *site, uint64_t object, int64_t offset, uint64_t size,
                   uint32_t x, uint32_t y, uint32_t z) {
    current.fault = (Fault){site, site->objects + object, offset, size, {x, y, z}};
    longjmp(*current.way_out, 1);
}

Faults *faults_start(Faults *faults) {
    *faults = (Faults){.lock = PTHREAD_MUTEX_INITIALIZER};
    return faults;
}

/* Turns a place as FaultHandler gets it into a global id. */
static void find_global_id(uint64_t item[3], const CodeInfo *code, const LaunchBlock *block,
                           uint64_t tile) {
    uint64_t given[3] = {item[0], item[1], item[2]}, carry = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        item[axis] = given[code_axis(code->lane_axis, axis)] + carry;
        if (!code->crosses_groups) {
            uint64_t origin = tile % block->tile_count[axis] * block->tile_size[axis];
            uint64_t size = MIN(block->tile_size[axis], block->global_size[axis] - origin);
            carry = item[axis] / size;
            item[axis] = origin + item[axis] % size;
            tile /= block->tile_count[axis];
        }
        item[axis] += block->global_offset[axis];
    }
}

static int compare_items(const void *left_fault, const void *right_fault) {
    const Fault *left = left_fault, *right = right_fault;
    for (int axis = 2; axis >= 0; axis--)
        if (left->item[axis] != right->item[axis])
            return left->item[axis] < right->item[axis] ? -1 : 1;
    return 0;
}

/* Inlining and unrolling make several sites of one place. */
static bool are_alike(const Fault *a, const Fault *b) {
    return a->site->line == b->site->line && a->site->kind == b->site->kind &&
           strcmp(a->site->file, b->site->file) == 0 && strcmp(a->object, b->object) == 0;
}

static void add(Faults *faults, const Fault *fault) {
    pthread_mutex_lock(&faults->lock);
    Fault *place = faults->list, *end = place + faults->count;
    while (place < end && !are_alike(place, fault)) place++;
    if (place == end && faults->count < MAX_REPORTED_FAULTS)
        faults->list[faults->count++] = *fault;
    else if (place < end && compare_items(fault, place) < 0)
        *place = *fault;
    pthread_mutex_unlock(&faults->lock);
}

static bool run_tile(KernelEntry *entry, const LaunchBlock *block, uint64_t tile,
                     void *local_arguments, void *scratch) {
    jmp_buf way_out;
    current.way_out = &way_out;
    if (setjmp(way_out)) return false;
    entry(block, tile, tile + 1, local_arguments, scratch);
    return true;
}

void faults_run(Faults *faults, const KernelCode *code, const LaunchBlock *block, uint64_t first,
                uint64_t end, void *local_arguments, void *scratch) {
    for (uint64_t tile = first; tile < end; tile++) {
        if (run_tile(code->entry, block, tile, local_arguments, scratch)) continue;
        find_global_id(current.fault.item, &code->info, block, tile);
        add(faults, &current.fault);
    }
}

static void describe_access(FILE *line, const Fault *fault) {
    static const char *const verbs[] = {
        [CHECK_READ] = "reads", [CHECK_WRITE] = "writes", [CHECK_ATOMIC] = "atomically changes"};
    uint64_t bytes = fault->site->bytes;
    (void)fprintf(line, "%s %" PRIu64 " byte%s at offset %" PRId64 " of %s",
                  verbs[fault->site->kind], bytes, bytes == 1 ? "" : "s", fault->offset,
                  fault->object);
    bool is_named = strchr(fault->object, '\''); /* As in "argument 0 'p'". */
    if (range_fits(fault->offset, bytes, fault->size))
        (void)fputs(", which is read-only", line);
    else if (fault->size && fault->size != UNKNOWN_OBJECT_SIZE)
        (void)fprintf(line, ", which has %" PRIu64 " bytes", fault->size);
    else if (is_named)
        (void)fputs(fault->size ? ", which is out of reach" : ", which is null", line);
}

static void describe(FILE *line, const Fault *fault, const char *kernel, unsigned dimensions) {
    if (fault->site->line)
        (void)fprintf(line, "%s:%" PRIu64 ": ", fault->site->file, fault->site->line);
    (void)fprintf(line, "kernel '%s', work-item (", kernel);
    for (unsigned axis = 0; axis < dimensions; axis++)
        (void)fprintf(line, "%s%" PRIu64, axis ? ", " : "", fault->item[axis]);
    (void)fputs("): ", line);
    if (fault->site->kind == CHECK_BARRIER)
        (void)fputs("barrier divergence: others of its work-group wait here, and it does not",
                    line);
    else
        describe_access(line, fault);
}

bool faults_report(Faults *faults, const KernelInfo *kernel, unsigned dimensions) {
    qsort(faults->list, faults->count, sizeof *faults->list, compare_items);
    for (unsigned i = 0; i < faults->count; i++) {
        char text[2048] = "";
        FILE *line = fmemopen(text, sizeof text - 1, "w");
        if (!line) break;
        describe(line, &faults->list[i], kernel->name, dimensions);
        (void)fclose(line);
        (void)fprintf(stderr, "sorrel: %s\n", error_make_printable(text));
    }
    return faults->count;
}
