/* Compares every function with its reference on special and random arguments.
 *
 * SORREL_TEST_SAMPLES sets how many are random, and has each function's largest error printed. */
#include "program.h"
#include "samples.h"

#include <float.h>
#include <math.h>

static double bound_of(const Function *function, const Precision *precision) {
    if (!function->half_bound) return precision == &FLOAT ? function->bound : 0;
    return precision == &HALF ? function->half_bound : function->bound;
}

/* Kernel `fN` computes FUNCTIONS[N]. */
static cl_program build_functions(const Precision *precision) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        if (!bound_of(&FUNCTIONS[i], precision)) continue;
        g_string_append_printf(
            source,
            "kernel void f%zu(global T *reals, global int *integers) {\n"
            "    size_t id = get_global_id(0), count = get_global_size(0);\n"
            "    T x = reals[id], y = reals[count + id], z = reals[2 * count + id], t;\n"
            "    int n = integers[id], i;\n"
            "    reals[id] = %s;\n"
            "}\n",
            i, FUNCTIONS[i].expression);
    }
    return build_for(precision, source->str, "-w -cl-fp32-correctly-rounded-divide-sqrt");
}

/* The results, as an array of the precision's type. */
static void *evaluate(cl_kernel kernel, const Precision *precision, const Arguments *samples,
                      size_t count) {
    void *reals = g_malloc(3 * count * precision->size);
    g_autofree int *integers = g_new(int, count);
    for (size_t i = 0; i < count; i++) {
        precision_store(precision, reals, i, samples[i].x);
        precision_store(precision, reals, count + i, samples[i].y);
        precision_store(precision, reals, 2 * count + i, samples[i].z);
        integers[i] = samples[i].n;
    }
    cl_mem real_buffer = fixture_buffer(reals, 3 * count * precision->size);
    cl_mem integer_buffer = fixture_buffer(integers, count * sizeof(int));
    fixture_arguments(kernel, VALUE(real_buffer), VALUE(integer_buffer));
    fixture_launch(kernel, .global = {count});
    fixture_read(real_buffer, reals, count * precision->size);
    assert_cl(clReleaseMemObject(real_buffer));
    assert_cl(clReleaseMemObject(integer_buffer));
    return reals;
}

/* The specification prescribes results such as cos(0) and atan2pi(inf, inf) exactly. */
static bool is_prescribed(Arguments sample, long double exact) {
    bool special = sample.x == 0 || fabsl(sample.x) == 1 || isinf(sample.x);
    return special && fabsl(exact) <= 2 && fabsl(exact) >= 0.25 && 4 * exact == rintl(4 * exact) &&
           sample.y == sample.x;
}

/* The specification's rules for flushing, by which a result just above the subnormals may go too.
 */
static bool is_flushed(const Function *function, Arguments sample, long double exact,
                       long double actual) {
    if (actual == 0 && fabsl(exact) < FLT_MIN + function->bound * FLT_TRUE_MIN) return true;
    if (fabsl(sample.x) < FLT_MIN) sample.x *= 0;
    return actual == function_reference(function, &FLOAT, sample);
}

static double error_of(const Function *function, const Precision *precision, Arguments sample,
                       long double actual) {
    long double exact = function_reference(function, precision, sample);
    if (function->either_zero && exact == actual) return 0;
    if (function->may_flush && is_flushed(function, sample, exact, actual)) return 0;
    if (function->half_bound && is_prescribed(sample, exact) && exact != actual) return INFINITY;
    return precision_error(precision, actual, exact);
}

static bool check(cl_kernel kernel, const Function *function, const Precision *precision) {
    const char *asked = g_getenv("SORREL_TEST_SAMPLES");
    size_t count = SPECIAL_SAMPLES + (asked ? g_ascii_strtoull(asked, NULL, 10) : 4096), worst = 0;
    g_autofree Arguments *samples = g_new(Arguments, count);
    samples_fill(samples, count, function, precision);
    g_autofree void *results = evaluate(kernel, precision, samples, count);

    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        double error =
            error_of(function, precision, samples[i], precision_load(precision, results, i));
        if (error > largest) largest = error, worst = i;
    }
    bool passed = largest <= bound_of(function, precision);
    if (asked || !passed)
        print_message("%s %s %s: %.2f ulp, giving %a for x = %a, y = %a, z = %a, n = %d\n",
                      passed ? "    " : "FAIL", precision->name, function->expression, largest,
                      (double)precision_load(precision, results, worst), (double)samples[worst].x,
                      (double)samples[worst].y, (double)samples[worst].z, samples[worst].n);
    return passed;
}

TEST_EACH_PRECISION(stays_within_the_error_bounds) {
    cl_program program = build_functions(precision);
    int failures = 0;
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        /* These are the hardware's own, and are checked in tests/gpu. */
        if (fixture_is_gpu() && g_str_has_prefix(FUNCTIONS[i].expression, "native_")) continue;
        if (!bound_of(&FUNCTIONS[i], precision)) continue;
        cl_kernel kernel = numbered_kernel(program, i);
        failures += !check(kernel, &FUNCTIONS[i], precision);
        assert_cl(clReleaseKernel(kernel));
    }
    assert_cl(clReleaseProgram(program));
    assert_int_equal(failures, 0);
}
