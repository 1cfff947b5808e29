/* A folder of .icd files is the one setting that all loaders read alike. Khronos's takes no library
 * from OCL_ICD_VENDORS, older ocl-icd none from OCL_ICD_FILENAMES, and newer ocl-icd lists a
 * platform twice if both name it. */
#include "cli/run/loader.h"

#include "abi/cache.h"
#include "abi/worker.h"
#include "terminal/text.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define ICD_NAME "sorrel.icd"

static bool holds(const char *folder, const char *line) {
    g_autofree char *path = g_build_filename(folder, ICD_NAME, NULL), *found = NULL;
    return g_file_get_contents(path, &found, NULL, NULL) && g_str_equal(found, line);
}

/* An .icd file holds an absolute path, so a tree that has been moved needs another. */
static char *make_folder(const char *line) {
    CacheSettings cache;
    cache_settings(&cache);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, -1);
    g_autofree char *folder = g_strdup_printf("%s/vendors-%.32s", cache.directory, digest);
    g_autofree char *path = g_build_filename(folder, ICD_NAME, NULL);
    if (*cache.directory && (holds(folder, line) || (g_mkdir_with_parents(folder, 0700) == 0 &&
                                                     g_file_set_contents(path, line, -1, NULL))))
        return g_steal_pointer(&folder);
    text_complain("Sorrel has been moved and needs a new " ICD_NAME ", but the cache cannot be "
                  "written; set XDG_CACHE_HOME");
    return NULL;
}

bool loader_choose_sorrel(void) {
    g_autofree char *home = g_path_get_dirname(worker_path());
    g_autofree char *library = g_build_filename(home, "libsorrel.so", NULL);
    if (access(library, R_OK) != 0) return text_complain("%s: %s", library, g_strerror(errno));
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_autofree char *folder = holds(home, line) ? g_strdup(home) : make_folder(line);
    if (!folder) return false;

    g_autofree char *vendors = g_strconcat(folder, "/", NULL);
    setenv("OCL_ICD_VENDORS", vendors, true);
    unsetenv("OCL_ICD_FILENAMES");
    return true;
}
