/* Claims in OpenCL C that must hold exactly. Their numbers are multiplied by a 1 that the compiler
 * cannot see, so that they test the generated code rather than constant folding. */
#include "program.h"

#define LANES 19

static const char PROLOGUE[] =
    "#define N(value) ((T)(value) * one)\n"
    "#define SAME(a, b) all((a) == (b))\n"
    "kernel void f0(global int *failed, global T *global_reals, global int *global_integers, "
    "int unit) {\n"
    "    T one = get_global_id(0) < 1000 * unit, t;\n";

/* Each line of `body` is a statement or, if it ends in no semicolon, a claim. */
static void check_claims(const Precision *precision, const char *body, const char *options) {
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    g_autoptr(GString) source = g_string_new(PROLOGUE);
    guint count = g_strv_length(lines);
    for (guint i = 0; i < count; i++) {
        if (g_str_has_suffix(lines[i], ";"))
            g_string_append_printf(source, "%s\n", lines[i]);
        else
            g_string_append_printf(source, "if (!(%s)) atomic_or(failed + %u, 1);\n", lines[i], i);
    }
    g_string_append(source, "}\n");

    cl_program program = build_for(precision, source->str, options);
    cl_kernel kernel = numbered_kernel(program, 0);
    g_autofree int *failed = g_new(int, count);
    cl_mem buffer = fixture_buffer(NULL, count * sizeof(int));
    cl_mem reals = fixture_buffer(NULL, LANES * precision->size),
           integers = fixture_buffer(NULL, LANES * sizeof(int));
    fixture_arguments(kernel, VALUE(buffer), VALUE(reals), VALUE(integers), VALUE((cl_int){1}));
    fixture_launch(kernel, .global = {LANES}, .local = {LANES});
    fixture_read(buffer, failed, count * sizeof(int));
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseMemObject(reals));
    assert_cl(clReleaseMemObject(integers));
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
    for (guint i = 0; i < count; i++)
        if (failed[i]) fail_msg("false in %s: %s", precision->name, lines[i]);
}

static const char EXACT[] =
    "pow(N(3), N(3)) == 27 && pow(N(-2), N(5)) == -32 && pow(N(9), N(0.5)) == 3\n"
    "pown(N(10), 3) == 1000 && cbrt(N(-27)) == -3 && tgamma(N(6)) == 120\n"
    "exp2(N(-3)) == 0.125f && log2(N(1024)) == 10 && hypot(N(3), N(4)) == 5\n"
    "pow(N(7.3), N(0)) == 1 && pow(N(1), N(7.3)) == 1 && powr(N(7.3), N(0)) == 1\n"
    "fabs(lgamma(N(-0.5)) / 1.2655121234846454 - 1) < 4 * EPSILON && lgamma(N(-3)) == INFINITY\n"
    "sin(N(M_PI_2)) == 1 && cos(N(M_PI)) == -1\n"
    "sinpi(N(2.5)) == 1 && cospi(N(-3)) == -1 && atanpi(N(-1)) == -0.25f\n"
    "native_exp(0.0f * unit) == 1 && native_exp(-1e-9f * unit) <= 1 && native_log((float)unit) == "
    "0\n"
    "mad(N(2), N(3), N(4)) == 10 && mix(N(2), N(6), N(0.25)) == 3\n"
    "smoothstep(N(1), N(3), N(0)) == 0 && smoothstep(N(1), N(3), N(4)) == 1\n"
    "smoothstep(N(1), N(5), N(2)) == 0.15625f\n"
    /* The product is a tie, which only the addend's sign may break. */
    "t = EPSILON * EPSILON / 16 * one;\n"
    "fma(N(1.5), N(1) + EPSILON, -t) == 1.5f + EPSILON\n"
    "fma(N(1.5), N(1) + 3 * EPSILON, t) == 1.5f + 5 * EPSILON\n"
    "T4 p = (T4)(1, 2, 2, 4) * one, q = (T4)(3, -1, 5, 2) * one;\n"
    "dot(p.x, q.x) == 3 && dot(p.xy, q.xy) == 1 && dot(p.xyz, q.xyz) == 11 && dot(p, q) == 19\n"
    "SAME(cross(p, q), (T4)(12, 1, -7, 0)) && SAME(cross(p.xyz / 3, p.xyz / 3), 0)\n"
    "length(q.y) == 1 && length(p) == 5 && distance(p.x, q.x) == 2 && distance(p, 2 * p) == 5\n"
    "normalize(-p.w) == -1 && SAME(normalize(0 * p), 0)\n"
    "SAME(normalize((T2)(-INFINITY, 7) * one), (T2)(-1, 0))\n"
    "float4 f = convert_float4(p);\n"
    "fast_length(f) == 5 && fast_distance(f.xyz, 2 * f.xyz) == 3 && SAME(fast_normalize(0 * f), "
    "0)\n"
    "distance(fast_normalize(f), f / 5) < 1e-3f\n"
    /* Signalling NaNs. */
    "fmax(as_float(0x7f800000 + unit), 2) == 2 && fmin(2, as_double(0x7ffL << 52 | unit)) == 2\n"
    "isnan(nan((ushort)unit)) && isnan(nan((uint)unit)) && isnan(nan((ulong)unit))";

TEST_EACH_PRECISION(gives_exact_results) { check_claims(precision, EXACT, "-w"); }

static const char RELAXED[] =
    "t = N(0.3f) * get_global_id(0) + 0.1f;\n"
    "fabs(sin(t) - sin((double)t)) < 0x1p-11 && fabs(cos(t) - cos((double)t)) < 0x1p-11\n"
    "fabs(pow(t, N(7.5)) / pow((double)t, 7.5) - 1) < 0x1p-11\n"
    "fabs(pown(-t, 3 * unit) / (t * t * t) + 1) < 0x1p-11\n"
    "fabs(rootn(t, 2 * unit) / sqrt(t) - 1) < 0x1p-11\n"
    "fabs(sin(N(1e22f)) - sin((double)N(1e22f))) < 0x1p-11\n"
    "pow(N(0), t) == 0 && pow(N(-2), N(3)) == -8";

TEST(stays_within_the_relaxed_bounds) { check_claims(&FLOAT, RELAXED, "-cl-fast-relaxed-math"); }

static const char ELEMENTS[] =
    "T16 v = (T16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) / N(3), w;\n"
    "int8 i;\n"
    "log(v).sf == log(v.sf) && sin(v.xyz).z == sin(v.z) && atan2(v.lo, v.hi).s5 == atan2(v.s5, "
    "v.sd)\n"
    "SAME(fmax(v.xyzw, one), (T4)(1, 1, 1, v.w)) && SAME(clamp(v.s08, one, 2 * one), (T2)(1, 2))\n"
    "SAME(step(one, v.xyz), (T3)(0, 0, 1)) && SAME(ldexp(v, unit), 2 * v)\n"
    "SAME(mix(v.xy, v.zw, 0 * one), v.xy) && SAME(smoothstep(one, 2 * one, v.s08), (T2)(0, 1))\n"
    "SAME(modf(v, &w), v - trunc(v)) && SAME(w, trunc(v))\n"
    "w.lo = frexp(v.hi, &i);\n"
    "SAME(ldexp(w.lo, i), v.hi) && SAME(ilogb(v.hi), i - 1)";

TEST_EACH_PRECISION(works_element_by_element) { check_claims(precision, ELEMENTS, "-w"); }

#define SECOND_RESULTS(real, integer)                           \
    "fract(N(-2.25), " real ") == 0.75f && *" real " == -3\n"   \
    "modf(N(-2.25), " real ") == -0.25f && *" real " == -2\n"   \
    "sincos(N(0), " real ") == 0 && *" real " == 1\n"           \
    "frexp(N(12), " integer ") == 0.75f && *" integer " == 4\n" \
    "lgamma_r(N(2), " integer ") == 0 && *" integer " == 1\n"   \
    "remquo(N(-11), N(2), " integer ") == 1 && *" integer " == -6\n"

TEST_EACH_PRECISION(writes_to_every_address_space) {
    const char *body =
        "local T reals[32]; local int integers[32]; int i, id = get_local_id(0);\n" SECOND_RESULTS(
            "&t", "&i") SECOND_RESULTS("&reals[id]", "&integers[id]")
            SECOND_RESULTS("&global_reals[id]", "&global_integers[id]") ";";
    /* The first has a function for each space, and the second passes generic pointers. */
    check_claims(precision, body, "-cl-std=CL1.2");
    check_claims(precision, body, "-cl-std=CL2.0");
}
