/* Finds drivers where the two ICD loaders look. Both read the .icd files of a folder. Khronos's,
 * and ocl-icd from 2.3.5 on, also take a list of libraries from OCL_ICD_FILENAMES; ocl-icd, which
 * Debian ships, also takes one .icd file or library from OCL_ICD_VENDORS. A driver is later loaded
 * by the same means that named it, so one that the installed loader would ignore is reported as
 * ignored. */
#include "cli/info/drivers.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void driver_clear(void *element) {
    Driver *driver = element;
    g_free(driver->source);
    g_free(driver->library);
    g_free(driver->problem);
}

static void add(GArray *drivers, Driver driver) { g_array_append_val(drivers, driver); }

static void add_problem(GArray *drivers, const char *source, const char *problem) {
    add(drivers, (Driver){g_strdup(source), .problem = g_strdup(problem)});
}

/* The loaders take the first line as it stands, spaces and carriage return included. */
static void add_icd_file(GArray *drivers, const char *path, bool in_folder) {
    char line[PATH_MAX] = "";
    FILE *file = fopen(path, "r");
    if (!file) {
        add_problem(drivers, path, g_strerror(errno));
        return;
    }
    if (fgets(line, sizeof line, file)) line[strcspn(line, "\n")] = '\0';
    fclose(file);
    if (*line)
        add(drivers, (Driver){g_strdup(path), g_strdup(line), NULL, true, in_folder});
    else
        add_problem(drivers, path, "its first line names no library");
}

static int is_icd(const struct dirent *entry) { return g_str_has_suffix(entry->d_name, ".icd"); }

static void add_folder(GArray *drivers, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_icd, alphasort);
    if (count <= 0 && drivers->len == 0)
        add_problem(drivers, folder,
                    count ? g_strerror(errno)
                          : "it holds no .icd file, so no driver is registered");
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        add_icd_file(drivers, path, true);
        free(entries[i]);
    }
    free(entries);
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

GArray *drivers_find(void) {
    GArray *drivers = g_array_new(false, false, sizeof(Driver));
    g_array_set_clear_func(drivers, driver_clear);

    g_auto(GStrv) libraries = g_strsplit(setting("OCL_ICD_FILENAMES", ""), ":", 0);
    for (char **library = libraries; *library; library++)
        if (**library)
            add(drivers,
                (Driver){g_strdup("OCL_ICD_FILENAMES"), g_strdup(*library), .in_filenames = true});

    const char *folder = setting("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const char *vendors = setting("OCL_ICD_VENDORS", folder);
    if (vendors == folder || g_file_test(vendors, G_FILE_TEST_IS_DIR)) {
        add_folder(drivers, vendors);
    } else if (g_str_has_suffix(vendors, ".icd")) {
        g_autofree char *registered = g_build_filename(folder, vendors, NULL);
        bool is_registered = !strchr(vendors, '/') && g_file_test(registered, G_FILE_TEST_EXISTS);
        add_icd_file(drivers, is_registered ? registered : vendors, false);
    } else {
        add(drivers, (Driver){g_strdup("OCL_ICD_VENDORS"), g_strdup(vendors), .in_vendors = true});
    }
    return drivers;
}
