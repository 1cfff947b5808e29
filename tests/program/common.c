#include "program/common.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

cl_program source_program(const char *source) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(fixture.context, 1, &source, NULL, &status);
    assert_cl(status);
    return program;
}

cl_program binary_program(GBytes *binary, cl_int *status) {
    size_t size;
    const unsigned char *data = g_bytes_get_data(binary, &size);
    cl_int binary_status;
    cl_program program = clCreateProgramWithBinary(fixture.context, 1, &fixture.device, &size,
                                                   &data, &binary_status, status);
    assert_int_equal(binary_status, *status);
    return program;
}

int run_program(cl_program program) {
    cl_int status, result;
    cl_kernel kernel = clCreateKernel(program, "run", &status);
    assert_cl(status);
    cl_mem out = fixture_buffer(NULL, sizeof result);
    fixture_arguments(kernel, VALUE(out));
    fixture_launch(kernel, .global = {1});
    fixture_read(out, &result, sizeof result);
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    return result;
}

int run_source(const char *source, const char *options) {
    cl_program program = fixture_program(source, options);
    g_autofree char *log = fixture_build_log(program);
    assert_string_equal(log, "");
    int result = run_program(program);
    clReleaseProgram(program);
    return result;
}

void expect_failure(const char *source, const char *options, cl_int status, const char *part) {
    cl_program program = source_program(source);
    assert_cl_error(status, clBuildProgram(program, 0, NULL, options, NULL, NULL));
    g_autofree char *log = fixture_build_log(program);
    assert_contains(log, part);
    assert_true(g_utf8_validate(log, -1, NULL));
    clReleaseProgram(program);
}

char *write_file(const char *name, const char *text, gssize size) {
    char *path = g_build_filename(fixture.folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    unlink(path);
    assert_true(g_file_set_contents_full(path, text, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

/* Maps the inode of each worker's error file among these descriptors to its process. */
static GHashTable *error_files(const char *pattern) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        g_autofree char *target = g_file_read_link(path, NULL);
        struct stat status;
        if (target && strstr(target, "memfd:sorrel-compiler") && stat(path, &status) == 0)
            g_hash_table_insert(files, GSIZE_TO_POINTER(status.st_ino),
                                GSIZE_TO_POINTER(strtoul(path + strlen("/proc/"), NULL, 10)));
    }
    globfree(&found);
    return files;
}

/* A worker is no child of ours, but its stderr is a file that we hold too. */
pid_t find_worker(void) {
    g_autoptr(GHashTable) ours = error_files("/proc/self/fd/*");
    g_autoptr(GHashTable) theirs = error_files("/proc/[0-9]*/fd/2");
    GHashTableIter files;
    g_hash_table_iter_init(&files, theirs);
    for (void *inode, *process; g_hash_table_iter_next(&files, &inode, &process);)
        if (g_hash_table_contains(ours, inode)) return GPOINTER_TO_SIZE(process);
    return 0;
}

pid_t await_worker(void) {
    pid_t worker;
    while (!(worker = find_worker())) g_usleep(1000);
    return worker;
}

pid_t await_busy_worker(void) {
    pid_t worker = await_worker();
    clockid_t clock;
    struct timespec used = {0};
    clock_getcpuclockid(worker, &clock);
    while (used.tv_sec == 0 && used.tv_nsec < 200000000 && clock_gettime(clock, &used) == 0)
        g_usleep(1000);
    return worker;
}

cl_int build_something_new(void) {
    static int count;
    g_autofree char *source =
        g_strdup_printf(STORING("%d + %d"), getpid(), g_atomic_int_add(&count, 1));
    cl_program program =
        clCreateProgramWithSource(fixture.context, 1, (const char *[]){source}, NULL, NULL);
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    clReleaseProgram(program);
    return status;
}

char *endless_source(void) {
    GString *source =
        g_string_new("#define F(n) __attribute__((overloadable)) void f(int (*)[n]);\n");
    for (int i = 1; i <= 200000; i++) g_string_append_printf(source, "F(%d)\n", i);
    return g_string_free(source, FALSE);
}
