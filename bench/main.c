/* Times OpenCL platforms side by side and checks that their results agree.
 *
 * This process never calls OpenCL. It forks for each measurement, and the child shows the loader
 * one platform and a cache folder that is empty in the first round. */
#include <err.h>
#include <ftw.h>
#include <glib.h>
#include <glob.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "calls.h"

enum { MAX_PLATFORMS = 8 };

/* One figure for each platform, infinite where it failed. The first is the one being judged. */
typedef struct Row {
    double seconds[MAX_PLATFORMS];
} Row;

typedef struct Table {
    Row cold[FIGURE_COUNT], best[FIGURE_COUNT];
} Table;

static struct {
    const char *names[MAX_PLATFORMS], *libraries[MAX_PLATFORMS];
    int platform_count, rounds;
    gboolean gpu, overheads, calls;
} options = {.rounds = 3};

static void measure_in_child(int platform, const char *kernel, const char *folder,
                             double *figures) {
    g_autofree char *own_folder = g_strdup_printf("%s/%d/", folder, platform);
    g_autofree char *icd = g_strconcat(own_folder, "only.icd", NULL);
    g_autofree char *results = g_build_filename(folder, "results", NULL);
    g_mkdir_with_parents(own_folder, 0700);
    if (!g_file_set_contents(icd, options.libraries[platform], -1, NULL))
        err(EXIT_FAILURE, "%s", icd);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("OCL_ICD_VENDORS", own_folder, true);
    setenv("XDG_CACHE_HOME", own_folder, true);
    setenv("CUDA_CACHE_PATH", own_folder, true);
    cl_device_type type = options.gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
    if (options.calls)
        measure_call(type, kernel, results, figures);
    else if (kernel)
        measure_kernel(type, kernel, results, figures);
    else
        measure_overheads(type, figures);
}

/* `figures` is shared with the child. */
static bool measure_apart(int platform, const char *kernel, const char *folder, double *figures) {
    fflush(stdout);
    pid_t child = fork();
    if (child < 0) err(EXIT_FAILURE, "fork");
    if (child == 0) {
        measure_in_child(platform, kernel, folder, figures);
        exit(EXIT_SUCCESS);
    }
    int status;
    if (waitpid(child, &status, 0) == child && status == 0) return true;
    warnx("%s failed on %s", options.names[platform], kernel ? kernel : "the overheads");
    return false;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

/* Measures a kernel file or a call, or the overheads if that is NULL, on every platform. */
static Table measure_all(const char *kernel) {
    const size_t size = FIGURE_COUNT * sizeof(double);
    double *figures = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_autofree char *folder = g_dir_make_tmp("sorrel-bench-XXXXXX", NULL);
    if (figures == MAP_FAILED || !folder) err(EXIT_FAILURE, "cannot set up a measurement");
    Table table;
    bool failed[MAX_PLATFORMS] = {false};
    for (int round = 0; round < options.rounds; round++) {
        /* In reverse, so that a peer gives the expected results. */
        for (int platform = options.platform_count - 1; platform >= 0; platform--) {
            failed[platform] =
                failed[platform] || !measure_apart(platform, kernel, folder, figures);
            for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
                double seconds = failed[platform] ? INFINITY : figures[figure];
                double *best = &table.best[figure].seconds[platform];
                if (round == 0) table.cold[figure].seconds[platform] = seconds;
                if (round == 0 || failed[platform] || seconds < *best) *best = seconds;
            }
        }
    }
    nftw(folder, remove_entry, MAX_PLATFORMS, FTW_DEPTH | FTW_PHYS);
    munmap(figures, size);
    return table;
}

static void print_heading(const char *unit) {
    printf("%-24s", unit);
    for (int i = 0; i < options.platform_count; i++) printf("%11s", options.names[i]);
    printf("  best/first\n");
}

/* Returns the best peer's time over the first platform's. */
static double print_row(const char *name, const Row *row, double unit) {
    double peer = INFINITY;
    printf("%-24s", name);
    for (int i = 0; i < options.platform_count; i++) {
        printf("%11.2f", row->seconds[i] / unit);
        if (i > 0) peer = fmin(peer, row->seconds[i]);
    }
    printf("%11.2fx\n", peer / row->seconds[0]);
    return peer / row->seconds[0];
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
        Table table = measure_all(*path);
        g_autofree char *name = g_path_get_basename(*path);
        double ratio = print_row(name, &table.best[FIGURE_RUN], 1e-3);
        mean_add(&ratios, ratio);
        worst = fmin(worst, ratio);
        failures += !isnormal(ratio);
        for (int i = 0; i < options.platform_count; i++)
            mean_add(&builds[i], table.cold[FIGURE_BUILD].seconds[i]);
    }
    Row build = {0};
    for (int i = 0; i < options.platform_count; i++) build.seconds[i] = mean_value(&builds[i]);
    print_row("cold build (geomean)", &build, 1e-3);
    printf("geomean %.2fx, worst %.2fx, %d failed\n", mean_value(&ratios), worst, failures);
    return failures == 0;
}

static bool compare_overheads(void) {
    Table table = measure_all(NULL);
    print_heading("us");
    print_row("first result, cold", &table.cold[FIGURE_FIRST_RESULT], 1e-6);
    print_row("first result", &table.best[FIGURE_FIRST_RESULT], 1e-6);
    print_row("launch and wait", &table.best[FIGURE_LAUNCH_AND_WAIT], 1e-6);
    print_row("launch in a batch", &table.best[FIGURE_LAUNCH_IN_A_BATCH], 1e-6);
    return isnormal(print_row("small read", &table.best[FIGURE_SMALL_READ], 1e-6));
}

static bool compare_calls(char **patterns) {
    g_auto(GStrv) names = calls_list(patterns);
    if (!*names) errx(EXIT_FAILURE, "no call has such a name");
    int slower = 0, failures = 0;
    print_heading("us");
    for (char **name = names; *name; name++) {
        Row row = measure_all(*name).best[FIGURE_RUN];
        slower += print_row(*name, &row, 1) < 1;
        failures += isinf(row.seconds[0]) != 0;
    }
    printf("%d slower than a peer, %d failed\n", slower, failures);
    return failures == 0;
}

static void parse_options(int *argc, char ***argv) {
    const GOptionEntry entries[] = {
        {"gpu", 0, 0, G_OPTION_ARG_NONE, &options.gpu, "Use each platform's GPU", NULL},
        {"overheads", 0, 0, G_OPTION_ARG_NONE, &options.overheads, "Time fixed costs", NULL},
        {"calls", 0, 0, G_OPTION_ARG_NONE, &options.calls, "Time calls, all or by pattern", NULL},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &options.rounds, "Take the best of N processes", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("NAME=LIBRARY... [KERNEL.cl...]");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, argc, argv, &error))
        errx(EXIT_FAILURE, "%s", error->message);
    if (options.rounds < 1) errx(EXIT_FAILURE, "there must be at least one round");
}

int main(int argc, char **argv) {
    parse_options(&argc, &argv);
    char **word = argv + 1;
    for (; *word && strchr(*word, '=') && options.platform_count < MAX_PLATFORMS; word++) {
        options.names[options.platform_count] = strsep(word, "=");
        options.libraries[options.platform_count++] = *word;
    }
    if (options.platform_count < 2) errx(EXIT_FAILURE, "name two or more platforms; see --help");
    if (options.overheads) return !compare_overheads();
    if (options.calls) return !compare_calls(word);
    if (*word) return !compare_kernels(word);
    glob_t kernels;
    if (glob(KERNEL_DIR "/*.cl", 0, NULL, &kernels) != 0) errx(EXIT_FAILURE, "found no kernels");
    return !compare_kernels(kernels.gl_pathv);
}
