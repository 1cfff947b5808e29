/* This file is compiled for the processor at hand, so a vector is its widest register. */
#include "peaks.h"

#include "measure.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    REGISTER_BYTES = __BIGGEST_ALIGNMENT__,
    CHAINS = 12, /* Enough to hide the latency of two units. */
    STEPS = 1 << 23,
    STREAMS = 4,
    BYTES_PER_CORE = 256 << 20,
    HUGE_PAGE = 2 << 20,
    ROUNDS = 12,
};

typedef float Floats __attribute__((vector_size(REGISTER_BYTES)));

static void *multiply_and_add(void *memory) {
    Floats *chains = memory, factor = chains[CHAINS], values[CHAINS];
    memcpy(values, chains, sizeof values);
    for (int step = 0; step < STEPS; step++)
        for (int i = 0; i < CHAINS; i++) values[i] = values[i] * factor + factor;
    memcpy(chains, values, sizeof values);
    return NULL;
}

static void *read_all(void *memory) {
    enum { LENGTH = BYTES_PER_CORE / STREAMS / REGISTER_BYTES };
    Floats *vectors = memory, sums[STREAMS] = {0};
    for (int i = 0; i < LENGTH; i++)
        for (int stream = 0; stream < STREAMS; stream++)
            sums[stream] += vectors[stream * LENGTH + i];
    memcpy(vectors, sums, sizeof sums);
    return NULL;
}

/* How often a second all cores together get through the work, at best. */
static double best_rate(GThreadFunc work, char *memory, unsigned cores) {
    g_autofree GThread **threads = g_new(GThread *, cores);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = measure_now();
        for (size_t i = 0; i < cores; i++)
            threads[i] = g_thread_new(NULL, work, memory + i * BYTES_PER_CORE);
        for (size_t i = 0; i < cores; i++) g_thread_join(threads[i]);
        best = fmin(best, measure_now() - start);
    }
    return cores / best;
}

void peaks_report(void) {
    unsigned cores = g_get_num_processors();
    char *memory = g_aligned_alloc(cores, BYTES_PER_CORE, HUGE_PAGE);
    madvise(memory, (size_t)cores * BYTES_PER_CORE, MADV_HUGEPAGE);
    memset(memory, 0, (size_t)cores * BYTES_PER_CORE);
    double bytes = best_rate(multiply_and_add, memory, cores) * STEPS * CHAINS * REGISTER_BYTES;
    printf("float   %7.0f GFLOPS\n", 2e-9 * bytes / sizeof(float));
    printf("double  %7.0f GFLOPS, at half the lanes\n", 2e-9 * bytes / sizeof(double));
    printf("reading %7.1f GB/s\n", 1e-9 * best_rate(read_all, memory, cores) * BYTES_PER_CORE);
    g_aligned_free(memory);
}
