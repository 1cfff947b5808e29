/* This process never calls OpenCL. It forks for each measurement, and the child shows the loader
 * one platform and a cache folder that is empty in the first round. */
#include "contest.h"

#include <err.h>
#include <ftw.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void isolate(const Contest *contest, int platform, const char *folder) {
    g_autofree char *own_folder = g_strdup_printf("%s/%d/", folder, platform);
    g_autofree char *icd = g_strconcat(own_folder, "only.icd", NULL);
    g_mkdir_with_parents(own_folder, 0700);
    if (!g_file_set_contents(icd, contest->libraries[platform], -1, NULL))
        err(EXIT_FAILURE, "%s", icd);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("OCL_ICD_VENDORS", own_folder, true);
    setenv("XDG_CACHE_HOME", own_folder, true);
    setenv("CUDA_CACHE_PATH", own_folder, true);
}

/* `trial` is shared with the child. */
static bool measure_apart(const Contest *contest, int platform, const char *folder,
                          Measure *measure, Trial *trial) {
    fflush(stdout);
    pid_t child = fork();
    if (child < 0) err(EXIT_FAILURE, "fork");
    if (child == 0) {
        isolate(contest, platform, folder);
        trial->uses_spirv = contest->first_uses_spirv && platform == 0;
        measure(trial);
        exit(EXIT_SUCCESS);
    }
    int status;
    if (waitpid(child, &status, 0) == child && status == 0) return true;
    warnx("%s failed on %s", contest->names[platform], trial->subject);
    return false;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

void *contest_shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) err(EXIT_FAILURE, "mmap");
    return memory;
}

Table contest_run(const Contest *contest, Measure *measure, const char *subject) {
    enum { OPEN_FOLDERS = 8 };
    Trial *trial = contest_shared_memory(sizeof *trial);
    g_autofree char *folder = g_dir_make_tmp("sorrel-bench-XXXXXX", NULL);
    if (!folder) err(EXIT_FAILURE, "cannot set up a measurement");
    g_autofree char *results = g_build_filename(folder, "results", NULL);
    *trial =
        (Trial){.device_type = contest->device_type, .subject = subject, .results_path = results};
    Table table;
    bool failed[MAX_PLATFORMS] = {false};
    for (int round = 0; round < contest->rounds; round++) {
        /* In reverse, so that a peer gives the expected results. */
        for (int platform = contest->platform_count - 1; platform >= 0; platform--) {
            failed[platform] =
                failed[platform] || !measure_apart(contest, platform, folder, measure, trial);
            for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
                double value = failed[platform] ? INFINITY : trial->figures[figure];
                double *best = &table.best[figure].values[platform];
                if (round == 0) table.cold[figure].values[platform] = value;
                if (round == 0 || failed[platform] || value < *best) *best = value;
            }
        }
    }
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    munmap(trial, sizeof *trial);
    return table;
}
