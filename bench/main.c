/* Times OpenCL platforms side by side, checks that their results agree, and prints the tables. */
#include "calls/calls.h"
#include "contest.h"
#include "math_functions.h"
#include "overheads.h"
#include "peaks.h"
#include "scaling.h"
#include "workload.h"

#include <err.h>
#include <glib.h>
#include <glob.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static Contest contest = {.rounds = 3};

static void print_heading(const char *unit) {
    printf("%-26s", unit);
    for (int i = 0; i < contest.platform_count; i++) printf("%11s", contest.names[i]);
    printf("  best/first\n");
}

/* Returns the best peer's time over the first platform's. */
static double print_row(const char *name, const Row *row, double unit) {
    double peer = INFINITY;
    printf("%-26s", name);
    for (int i = 0; i < contest.platform_count; i++) {
        printf("%11.2f", row->values[i] / unit);
        if (i > 0) peer = fmin(peer, row->values[i]);
    }
    printf("%11.2fx\n", peer / row->values[0]);
    return peer / row->values[0];
}

/* Figures that are infinite or zero come from failures and are left out. */
typedef struct GeometricMean {
    double log_sum;
    int count;
} GeometricMean;

static void mean_add(GeometricMean *mean, double value) {
    if (!isnormal(value)) return;
    mean->log_sum += log(value);
    mean->count++;
}

static double mean_value(const GeometricMean *mean) { return exp(mean->log_sum / mean->count); }

static bool compare_kernels(char **paths) {
    GeometricMean ratios = {0}, builds[MAX_PLATFORMS] = {0};
    double worst = INFINITY;
    int failures = 0;
    print_heading("ms");
    for (char **path = paths; *path; path++) {
        Table table = contest_run(&contest, measure_kernel, *path);
        g_autofree char *name = g_path_get_basename(*path);
        double ratio = print_row(name, &table.best[FIGURE_RUN], 1e-3);
        mean_add(&ratios, ratio);
        worst = fmin(worst, ratio);
        failures += !isnormal(ratio);
        for (int i = 0; i < contest.platform_count; i++)
            mean_add(&builds[i], table.cold[FIGURE_BUILD].values[i]);
    }
    Row build = {0};
    for (int i = 0; i < contest.platform_count; i++) build.values[i] = mean_value(&builds[i]);
    print_row("cold build (geomean)", &build, 1e-3);
    printf("geomean %.2fx, worst %.2fx, %d failed\n", mean_value(&ratios), worst, failures);
    return failures == 0;
}

static bool compare_overheads(void) {
    Table table = contest_run(&contest, overheads_measure, "the overheads");
    print_heading("us");
    print_row("first result, cold", &table.cold[FIGURE_FIRST_RESULT], 1e-6);
    print_row("first result", &table.best[FIGURE_FIRST_RESULT], 1e-6);
    print_row("launch and wait", &table.best[FIGURE_LAUNCH_AND_WAIT], 1e-6);
    print_row("launch in a batch", &table.best[FIGURE_LAUNCH_IN_A_BATCH], 1e-6);
    return isnormal(print_row("small read", &table.best[FIGURE_SMALL_READ], 1e-6));
}

static bool is_wanted(const char *name, char **patterns) {
    bool wanted = !*patterns;
    for (; *patterns; patterns++) wanted |= g_pattern_match_simple(*patterns, name);
    return wanted;
}

static bool compare_rows(GStrv (*list)(void), Measure *measure, char **patterns) {
    g_auto(GStrv) names = list();
    int count = 0, slower = 0, failures = 0;
    for (char **name = names; *name; name++) {
        if (!is_wanted(*name, patterns)) continue;
        if (count++ == 0) print_heading("us");
        Row row = contest_run(&contest, measure, *name).best[FIGURE_RUN];
        slower += print_row(*name, &row, 1e-6) < 1;
        failures += isinf(row.values[0]) != 0;
    }
    if (count == 0) errx(EXIT_FAILURE, "no row has such a name");
    printf("%d slower than a peer, %d failed\n", slower, failures);
    return failures == 0;
}

typedef struct Options {
    gboolean gpu, spirv, overheads, calls, math, scaling, peaks;
} Options;

static Options parse_options(int *argc, char ***argv) {
    Options options = {0};
    const GOptionEntry entries[] = {
        {"gpu", 0, 0, G_OPTION_ARG_NONE, &options.gpu, "Use each platform's GPU", NULL},
        {"large", 0, 0, G_OPTION_ARG_NONE, &workload_is_large, "Use sizes that fill a GPU", NULL},
        {"spirv", 0, 0, G_OPTION_ARG_NONE, &options.spirv, "Give the first platform SPIR-V", NULL},
        {"overheads", 0, 0, G_OPTION_ARG_NONE, &options.overheads, "Time fixed costs", NULL},
        {"calls", 0, 0, G_OPTION_ARG_NONE, &options.calls, "Time calls, all or by pattern", NULL},
        {"math", 0, 0, G_OPTION_ARG_NONE, &options.math, "Time math functions, likewise", NULL},
        {"scaling", 0, 0, G_OPTION_ARG_NONE, &options.scaling, "Time one core against all", NULL},
        {"peaks", 0, 0, G_OPTION_ARG_NONE, &options.peaks, "Measure the machine itself", NULL},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &contest.rounds, "Take the best of N processes", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("NAME=LIBRARY... [KERNEL.cl... | PATTERN...]");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, argc, argv, &error))
        errx(EXIT_FAILURE, "%s", error->message);
    if (contest.rounds < 1) errx(EXIT_FAILURE, "there must be at least one round");
    return options;
}

int main(int argc, char **argv) {
    Options options = parse_options(&argc, &argv);
    if (options.peaks) {
        peaks_report();
        return EXIT_SUCCESS;
    }
    contest.device_type = options.gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
    contest.first_uses_spirv = options.spirv;
    char **word = argv + 1;
    for (; *word && strchr(*word, '=') && contest.platform_count < MAX_PLATFORMS; word++) {
        contest.names[contest.platform_count] = strsep(word, "=");
        contest.libraries[contest.platform_count++] = *word;
    }
    if (options.scaling && contest.platform_count) return !scaling_report(&contest, word);
    if (contest.platform_count < 2) errx(EXIT_FAILURE, "name two or more platforms; see --help");
    if (options.overheads) return !compare_overheads();
    if (options.calls) return !compare_rows(calls_list, calls_measure, word);
    if (options.math) return !compare_rows(math_list, math_measure, word);
    if (*word) return !compare_kernels(word);
    glob_t kernels;
    if (glob(KERNEL_DIR "/*.cl", 0, NULL, &kernels) != 0) errx(EXIT_FAILURE, "found no kernels");
    return !compare_kernels(kernels.gl_pathv);
}
