#include "overheads.h"

#include <err.h>
#include <stdlib.h>

enum { SAMPLES = 200, BATCHES = 9, BATCH_SIZE = 1000 };

void overheads_measure(Trial *trial) {
    const char *source = "//! global 256\n//! out int 256\n"
                         "kernel void run(global int *counts) { counts[get_global_id(0)]++; }";
    double start = measure_now(), samples[SAMPLES];
    Workload workload;
    workload_open(&workload, trial->device_type);
    workload_build(&workload, source);
    workload_describe(&workload, source);
    workload_launch(&workload, 1);
    trial->figures[FIGURE_FIRST_RESULT] = measure_now() - start;

    for (int i = 0; i < SAMPLES; i++) samples[i] = measure_launches(&workload, 1);
    trial->figures[FIGURE_LAUNCH_AND_WAIT] = measure_median(samples, SAMPLES);
    for (int i = 0; i < BATCHES; i++) samples[i] = measure_launches(&workload, BATCH_SIZE);
    trial->figures[FIGURE_LAUNCH_IN_A_BATCH] = measure_median(samples, BATCHES);

    cl_int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        start = measure_now();
        CHECK(clEnqueueReadBuffer(workload.queue, workload_first_output(&workload), CL_TRUE, 0,
                                  sizeof count, &count, 0, NULL, NULL));
        samples[i] = measure_now() - start;
    }
    trial->figures[FIGURE_SMALL_READ] = measure_median(samples, SAMPLES);
    if (count != 1 + SAMPLES + BATCHES * BATCH_SIZE) errx(EXIT_FAILURE, "launches were lost");
}
