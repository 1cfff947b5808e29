/* Cores that are all busy run at a lower clock, and may share their units and caches. So beside
 * each speed-up stands the machine's own: that of as many independent processes with one thread
 * each. */
#include "scaling.h"

#include "workload.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECONDS_PER_FIGURE 0.2
#define SECONDS_TO_START 0.5
#define SECONDS_AN_HOUR 3600.0

/* The pause is long enough for every worker to fall asleep. */
enum { FEWEST_SAMPLES = 3, PAUSE_MICROSECONDS = 3000 };

typedef struct Series {
    Trial *trial;
    bool has_one_thread;
    unsigned pause;
    double start; /* Of the timing, for processes that are to run together. */
} Series;

/* What the processes of a series hand back. */
typedef struct Outcome {
    _Atomic uint64_t launches_an_hour; /* A whole number, so that it adds atomically. */
    cl_uint cores;
} Outcome;

static double median_launch(const Workload *workload, const Series *series) {
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    double deadline = (series->start ? series->start : measure_now()) + SECONDS_PER_FIGURE;
    while (samples->len < FEWEST_SAMPLES || measure_now() < deadline) {
        if (series->pause) g_usleep(series->pause);
        g_array_append_vals(samples, &(double){measure_launches(workload, 1)}, 1);
    }
    return measure_median((double *)samples->data, samples->len);
}

static void run_process(const Series *series, Outcome *outcome) {
    setenv("SORREL_TIER", "tuned", false);
    if (series->has_one_thread) setenv("SORREL_THREADS", "1", true);
    Workload workload;
    workload_open(&workload, series->trial->device_type);
    CHECK(clGetDeviceInfo(workload.device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof outcome->cores,
                          &outcome->cores, NULL));
    workload_build(&workload, series->trial->subject);
    workload_describe(&workload, series->trial->subject);
    workload_launch(&workload, 1);
    measure_check_results(series->trial, &workload);
    while (measure_now() < series->start) workload_launch(&workload, 1);
    outcome->launches_an_hour += (uint64_t)(SECONDS_AN_HOUR / median_launch(&workload, series));
}

/* Returns the time that the processes together take for one launch. */
static double run_series(Series series, unsigned processes, Outcome *outcome) {
    outcome->launches_an_hour = 0;
    for (unsigned i = 0; i < processes; i++) {
        pid_t child = fork();
        if (child < 0) err(EXIT_FAILURE, "fork");
        if (child > 0) continue;
        run_process(&series, outcome);
        exit(EXIT_SUCCESS);
    }
    for (int status; wait(&status) > 0;)
        if (status != 0) exit(EXIT_FAILURE);
    return SECONDS_AN_HOUR / outcome->launches_an_hour;
}

/* The subject is a kernel's source. */
static void measure_scaling(Trial *trial) {
    Outcome *outcome = contest_shared_memory(sizeof *outcome);
    double *figures = trial->figures;
    figures[FIGURE_RUN] = run_series((Series){trial, .pause = 0}, 1, outcome);
    figures[FIGURE_AFTER_PAUSE] =
        run_series((Series){trial, .pause = PAUSE_MICROSECONDS}, 1, outcome);
    unsigned cores = outcome->cores;
    figures[FIGURE_ONE_THREAD] = run_series((Series){trial, .has_one_thread = true}, 1, outcome);
    Series together = {trial, .has_one_thread = true, .start = measure_now() + SECONDS_TO_START};
    figures[FIGURE_INDEPENDENT] = run_series(together, cores, outcome);
}

static bool print_rows(const Contest *contest, const char *name, const char *source) {
    Table table = contest_run(contest, measure_scaling, source);
    bool measured = true;
    for (int i = 0; i < contest->platform_count; i++) {
        double one = table.best[FIGURE_ONE_THREAD].values[i],
               all = table.best[FIGURE_RUN].values[i];
        printf("%-26s%-10s%11.3f%11.3f%10.2fx%10.2fx%10.2fx\n", name, contest->names[i], one * 1e3,
               all * 1e3, one / all, one / table.best[FIGURE_AFTER_PAUSE].values[i],
               one / table.best[FIGURE_INDEPENDENT].values[i]);
        measured &= isfinite(all);
    }
    return measured;
}

/* Arithmetic alone. A kernel with a barrier can be shared out only by whole work-groups. */
static bool print_own_rows(const Contest *contest, int groups, int steps) {
    g_autofree char *name = g_strdup_printf("%d groups, %d steps", groups, steps);
    g_autofree char *source =
        g_strdup_printf("//! global %d\n//! local 128\n//! out uint %d\n//! value int %d\n"
                        "kernel void run(global uint *out, int steps) {\n"
                        "    uint x = get_global_id(0);\n"
                        "    for (int i = 0; i < steps; i++) x = (x ^ x >> 7) * 0x9e3779b1 + i;\n"
                        "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                        "    out[get_global_id(0)] = x;\n"
                        "}",
                        groups * 128, groups * 128, steps);
    return print_rows(contest, name, source);
}

bool scaling_report(const Contest *contest, char **paths) {
    static const struct {
        int groups, steps;
    } own[] = {{1024, 20}, {1024, 200}, {1024, 2000}, {1024, 20000}, {64, 3200}, {64, 32000}};
    printf("%-36s%11s%11s%11s%11s%11s\n", "ms", "one thread", "all", "speed-up", "from sleep",
           "machine");
    bool measured = true;
    for (size_t i = 0; !*paths && i < G_N_ELEMENTS(own); i++)
        measured &= print_own_rows(contest, own[i].groups, own[i].steps);
    for (; *paths; paths++) {
        g_autofree char *name = g_path_get_basename(*paths), *source = measure_read(*paths);
        measured &= print_rows(contest, name, source);
    }
    return measured;
}
