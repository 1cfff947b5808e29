#include "measure.h"

#include <err.h>
#include <gio/gio.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Rounding may flip a branch (an escape test, a ray's hit) in a few elements of a float kernel. */
#define SHARE_ALLOWED_BEYOND_TOLERANCE 2e-3
#define SECONDS_PER_KERNEL 0.2

enum { FEWEST_LAUNCHES = 3 };

double measure_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

double measure_launches(const Workload *workload, int count) {
    double start = measure_now();
    workload_launch(workload, count);
    return (measure_now() - start) / count;
}

void measure_agreement(const double *actual, unsigned count, double tolerance, const char *path) {
    size_t size = count * sizeof(double), saved_size;
    g_autofree char *saved = NULL;
    if (!g_file_get_contents(path, &saved, &saved_size, NULL)) {
        if (g_file_set_contents_full(path, (const char *)actual, size, 0, 0600, NULL)) return;
        errx(EXIT_FAILURE, "cannot write %s", path);
    }
    if (saved_size != size) errx(EXIT_FAILURE, "%s has the wrong size", path);
    const double *expected = (double *)saved;
    unsigned wrong = 0;
    for (unsigned i = 0; i < count; i++)
        wrong += !(fabs(actual[i] - expected[i]) <= tolerance * fmax(1, fabs(expected[i])));
    if (wrong > (tolerance ? SHARE_ALLOWED_BEYOND_TOLERANCE * count : 0))
        errx(EXIT_FAILURE, "%u of %u results differ", wrong, count);
}

void measure_check_results(const Trial *trial, const Workload *workload) {
    g_autoptr(GArray) results = workload_results(workload);
    measure_agreement((double *)results->data, results->len, workload->tolerance,
                      trial->results_path);
}

char *measure_read(const char *path) {
    char *text;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error)) errx(EXIT_FAILURE, "%s", error->message);
    return text;
}

void measure_kernel(Trial *trial) {
    g_autofree char *source = measure_read(trial->subject);
    measure_source(trial, source, NULL, SECONDS_PER_KERNEL);
}

static GBytes *compile_to_spirv(const char *source) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) input = g_bytes_new_static(source, strlen(source));
    g_autoptr(GSubprocess) clang =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error,
                         CLANG, "-target", "spirv64", "-O2", "-c", "-xcl", "-", "-o", "-", NULL);
    GBytes *module;
    if (!clang || !g_subprocess_communicate(clang, input, NULL, &module, NULL, &error) ||
        !g_subprocess_wait_check(clang, NULL, &error))
        errx(EXIT_FAILURE, "%s", error->message);
    return module;
}

void measure_source(Trial *trial, const char *source, const char *build_options, double seconds) {
    Workload workload;
    workload_open(&workload, trial->device_type);
    workload.build_options = build_options;
    if (trial->uses_spirv) workload.spirv = compile_to_spirv(source);
    double start = measure_now();
    workload_build(&workload, source);
    double build = measure_now() - start;
    workload_describe(&workload, source);
    double first = measure_launches(&workload, 1);
    measure_check_results(trial, &workload);

    /* The best launch, since a busy machine only ever adds time. */
    double best = first, deadline = measure_now() + seconds;
    for (int count = 0; count < FEWEST_LAUNCHES || measure_now() < deadline; count++)
        best = fmin(best, measure_launches(&workload, 1));
    trial->figures[FIGURE_RUN] = best;
    trial->figures[FIGURE_BUILD] = build + first - best;
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double measure_median(double *samples, int count) {
    qsort(samples, count, sizeof *samples, by_value);
    return samples[count / 2];
}
