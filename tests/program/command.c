/* `sorrel build` and `sorrel cache`. */
#include "program/common.h"

#include <sys/wait.h>
#include <unistd.h>

/* Runs in the fixture's folder, and looks for `part` in stdout and stderr. */
static void expect(const char *arguments, int expected_status, const char *part) {
    g_autofree char *program = g_shell_quote(BUILD_DIR "/sorrel");
    g_autofree char *line = g_strjoin(" ", program, arguments, NULL);
    g_autofree char *output = NULL, *errors = NULL;
    int status;
    assert_int_equal(chdir(fixture.folder), 0);
    assert_true(g_spawn_command_line_sync(line, &output, &errors, &status, NULL));
    g_autofree char *both = g_strconcat(output, errors, NULL);
    assert_contains(both, part);
    assert_null(strchr(both, '\033'));
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), expected_status);
}

static void write_kernels(void) {
    g_free(write_file("src/step.h", "#define STEP 1", -1));
    g_free(write_file("src/a b.cl",
                      "#include \"step.h\"\n"
                      "kernel void fill(global int *p, int n) { p[get_global_id(0)] = n + STEP; }\n"
                      "kernel void pick(global int *p, global const int *q) {\n"
                      "    p[get_global_id(0)] = q[q[get_global_id(0)]];\n"
                      "}\n",
                      -1));
}

TEST(build_reports_on_each_kernel) {
    write_kernels();
    expect("build 'src/a b.cl' --isa AVX2 --tier quick", 0, "fill: pack of 8 x 1");
    expect("build -D X -cl-fast-relaxed-math 'src/a b.cl' --isa avx512 --tier quick", 0,
           "a b.cl:4:");
    expect("build 'src/a b.cl' --tier one-lane --kernel pick", 0, "pick: one lane");
    expect("build 'src/a b.cl' --print-after all --kernel fill", 0, "define ");
    expect("build 'src/a b.cl' --assembly --kernel fill --arg n=12344 --local 8", 0, "12345");
}

TEST(an_operand_that_must_be_scalar_may_vary) {
    g_free(write_file("power.cl",
                      "kernel void power(global float *out, global const int *in) {\n"
                      "    out[get_global_id(0)] = __builtin_powif(2, in[get_global_id(0)]);\n"
                      "}\n",
                      -1));
    expect("build power.cl --tier quick", 0, "one lane at a time: no vector form");
}

/* No run on x86-64 or under an emulator could show that an order was dropped. */
TEST(atomics_keep_their_memory_order_on_aarch64) {
    g_free(write_file("order.cl",
                      "kernel void k(global atomic_int *p, global int *q) {\n"
                      "    int id = get_global_id(0);\n"
                      "    q[id] = atomic_load_explicit(p, memory_order_acquire);\n"
                      "    q[id] += atomic_fetch_add_explicit(p + 1, 1, memory_order_acq_rel);\n"
                      "    atomic_store_explicit(p + 2 + id, 1, memory_order_release);\n"
                      "    mem_fence(CLK_GLOBAL_MEM_FENCE);\n"
                      "}\n",
                      -1));
    static const char *const ordered[] = {"\tldar\t", "\tldaxr\t", "\tstlxr\t", "\tstlr\t",
                                          "\tdmb\t"};
    for (size_t i = 0; i < G_N_ELEMENTS(ordered); i++)
        expect("build order.cl -cl-std=CL3.0 --isa neon --assembly", 0, ordered[i]);
}

TEST(build_names_what_is_wrong) {
    write_kernels();
    g_free(write_file("bad.cl", "\n#error \033[2J", -1));
    expect("build bad.cl", 1, "bad.cl:2:2: error");
    expect("build", 2, "name a file");
    expect("build absent.cl", 2, "absent.cl: No such file");
    expect("build src", 2, "not a plain file");
    expect("build 'src/a b.cl' --kernel k", 2, "no kernel 'k'");
    expect("build 'src/a b.cl' --print-after nothing", 2, "no pass 'nothing'");
    expect("build 'src/a b.cl' --local 0", 2, "--local");
    expect("build 'src/a b.cl' --arg n=1.5", 2, "type int");
    expect("build 'src/a b.cl' --arg m=1", 2, "--arg m=1");
    expect("build 'src/a b.cl' --tire quick", 2, "");
}

TEST(cache_is_shown_and_cleared) {
    clReleaseProgram(fixture_program(STORING("1"), NULL));
    expect("cache", 0, "Entries    1\n");
    expect("cache --clear", 0, "Entries    0\n");
    expect("cache clear", 2, "--clear");
}
