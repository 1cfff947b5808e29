/* gdb and perf. The program runs itself, with an argument, as the application. */
#include "support/registry.h"

#include <unistd.h>

static void run_application(const char *options) {
    fixture_open(NULL);
    cl_kernel kernel =
        fixture_kernel("#include \"" TEST_SOURCE_DIR "/stepped.cl\"", options, "run");
    cl_mem out = fixture_buffer(NULL, 4 * sizeof(cl_int));
    fixture_arguments(kernel, VALUE(out), VALUE((cl_int){7}));
    fixture_launch(kernel, .global = {4}, .local = {4});
    g_autofree char *map = g_strdup_printf("/tmp/perf-%d.map", getpid()), *text = NULL;
    g_print("map: %s\n", g_file_get_contents(map, &text, NULL, NULL) ? text : "none");
}

static void expect_output(const char *prefix, const char *options, const char *pattern) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL), *quoted = g_shell_quote(self);
    g_autofree char *command = g_strjoin(" ", prefix, quoted, options, NULL);
    g_autofree char *output = NULL, *errors = NULL;
    assert_true(g_spawn_command_line_sync(command, &output, &errors, NULL, NULL));
    if (!g_pattern_match_simple(pattern, output))
        fail_msg("this does not match %s:\n%s%s", pattern, output, errors);
}

TEST(gdb_stops_on_a_line_and_prints_variables) {
    expect_output("gdb -nx -batch -ex 'set breakpoint pending on'"
                  " -ex 'break stepped.cl:3 if v == 21' -ex 'break stepped.cl:12 if id == 2'"
                  " -ex run -ex 'print r' -ex backtrace -ex continue"
                  " -ex 'print v' -ex 'print squares' -ex 'print tile' -ex 'print n'"
                  " -ex 'print out[0]' -ex next -ex delete -ex continue --args",
                  "-g",
                  "*twice (v=21)*return r;*$1 = 42*stepped.cl:10*out[id] = *$2 = {2, 1, 2, 3}*"
                  "$3 = {0, 1, 49}*$4 = {40, 42, 44, 46}*$5 = 7*$6 = 46*exited normally*");
}

TEST(perf_gets_a_map_only_if_asked) {
    expect_output("env SORREL_PERF_MAP=1 SORREL_TIER=tuned", "-w", "map: * * run [tuned]\n*");
    expect_output("env", "-g", "map: * * run [one-lane]\n*");
    expect_output("env -u SORREL_PERF_MAP", "-w", "map: none\n");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        run_application(argv[1]);
        return 0;
    }
    return registry_run("*", NULL, NULL);
}
