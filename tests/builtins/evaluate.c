#include "builtins/evaluate.h"

#include <CL/cl_half.h>
#include <math.h>

const Type types[TYPE_COUNT] = {
    {"char", 8, SIGNED},      {"uchar", 8, UNSIGNED},   {"short", 16, SIGNED},
    {"ushort", 16, UNSIGNED}, {"int", 32, SIGNED},      {"uint", 32, UNSIGNED},
    {"long", 64, SIGNED},     {"ulong", 64, UNSIGNED},  {"half", 16, FLOATING},
    {"float", 32, FLOATING},  {"double", 64, FLOATING},
};

Number type_lowest(const Type *integer) {
    return integer->kind == SIGNED ? -ldexpl(1, integer->bits - 1) : 0;
}

Number type_highest(const Type *integer) {
    return type_lowest(integer) + (ldexpl(1, integer->bits) - 1);
}

/* Every value travels in the first bytes of a slot of eight. */
typedef union Slot {
    uint64_t bits;
    cl_half as_half;
    float as_float;
    double as_double;
} Slot;

static uint64_t encode(const Type *type, Number value) {
    Slot slot = {0};
    if (type->kind != FLOATING) return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    if (type->bits == 16) slot.as_half = cl_half_from_double((double)value, CL_HALF_RTE);
    if (type->bits == 32) slot.as_float = (float)value;
    if (type->bits == 64) slot.as_double = (double)value;
    return slot.bits;
}

static Number decode(const Type *type, uint64_t bits) {
    Slot slot = {bits};
    int spare = 64 - type->bits;
    if (type->kind == UNSIGNED) return bits << spare >> spare;
    if (type->kind == SIGNED) return (int64_t)(bits << spare) >> spare;
    if (type->bits == 16) return cl_half_to_float(slot.as_half);
    return type->bits == 32 ? slot.as_float : slot.as_double;
}

Evaluation *evaluation_new(const Type *input_type) {
    Evaluation evaluation = {.input_type = input_type,
                             .inputs = g_array_new(false, false, sizeof(Number)),
                             .expressions = g_ptr_array_new_with_free_func(g_free),
                             .result_types = g_ptr_array_new()};
    return g_memdup2(&evaluation, sizeof evaluation);
}

void evaluation_free(Evaluation *evaluation) {
    g_array_unref(evaluation->inputs);
    g_ptr_array_unref(evaluation->expressions);
    g_ptr_array_unref(evaluation->result_types);
    g_free(evaluation->results);
    g_free(evaluation);
}

/* Each is first rounded to the input type. */
void evaluation_add_input(Evaluation *evaluation, Number x, Number y, Number z) {
    Number values[] = {x, y, z};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = decode(evaluation->input_type, encode(evaluation->input_type, values[i]));
    g_array_append_vals(evaluation->inputs, values, G_N_ELEMENTS(values));
}

void evaluation_add(Evaluation *evaluation, const Type *result_type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(evaluation->expressions, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    g_ptr_array_add(evaluation->result_types, GINT_TO_POINTER(result_type - types));
}

static const Type *result_type_of(const Evaluation *evaluation, size_t expression) {
    return &types[GPOINTER_TO_INT(evaluation->result_types->pdata[expression])];
}

size_t evaluation_items(const Evaluation *evaluation) { return evaluation->inputs->len / 3; }

const Number *evaluation_input(const Evaluation *evaluation, size_t item) {
    return &g_array_index(evaluation->inputs, Number, 3 * item);
}

static cl_kernel build(const Evaluation *evaluation) {
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source,
                    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                    "typedef %s T;\n"
                    "kernel void evaluate(global ulong *in, global ulong *out) {\n"
                    "    size_t id = get_global_id(0);\n"
                    "    T x = *(global T *)&in[3 * id], y = *(global T *)&in[3 * id + 1],\n"
                    "      z = *(global T *)&in[3 * id + 2];\n",
                    evaluation->input_type->name);
    for (size_t i = 0; i < evaluation->expressions->len; i++)
        g_string_append_printf(
            source, "    *(global %s *)&out[%zu + id] = %s;\n", result_type_of(evaluation, i)->name,
            i * evaluation_items(evaluation), (char *)evaluation->expressions->pdata[i]);
    g_string_append(source, "}\n");
    return fixture_kernel(source->str, "-cl-std=CL3.0", "evaluate");
}

void evaluation_run(Evaluation *evaluation) {
    size_t items = evaluation_items(evaluation);
    g_autofree uint64_t *encoded = g_new(uint64_t, 3 * items);
    for (size_t i = 0; i < 3 * items; i++)
        encoded[i] = encode(evaluation->input_type, evaluation_input(evaluation, 0)[i]);
    size_t size = items * evaluation->expressions->len * sizeof(uint64_t);
    cl_mem in = fixture_buffer(encoded, 3 * items * sizeof *encoded);
    cl_mem out = fixture_buffer(NULL, size);
    cl_kernel kernel = build(evaluation);
    fixture_arguments(kernel, VALUE(in), VALUE(out));
    fixture_launch(kernel, .global = {items}, .local = {evaluation->local_size});
    evaluation->results = g_malloc(size);
    fixture_read(out, evaluation->results, size);
    clReleaseKernel(kernel);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
}

void evaluation_expect(const Evaluation *evaluation, size_t expression, size_t item,
                       Number expected) {
    const Type *type = result_type_of(evaluation, expression);
    Number got =
        decode(type, evaluation->results[expression * evaluation_items(evaluation) + item]);
    bool same_sign = type->kind != FLOATING || !signbit(got) == !signbit(expected);
    if (isnan(expected) ? isnan(got) : got == expected && same_sign) return;
    const Number *input = evaluation_input(evaluation, item);
    fail_msg(
        "%s is %.21Lg, not %.21Lg, in work-item %zu with %s x = %.21Lg, y = %.21Lg, z = %.21Lg",
        (char *)evaluation->expressions->pdata[expression], got, expected, item,
        evaluation->input_type->name, input[0], input[1], input[2]);
}

void check_facts(const Fact *facts, size_t count) {
    enum { ITEMS = 19 };
    g_autoptr(Evaluation) evaluation = evaluation_new(&types[INT]);
    for (size_t item = 0; item < ITEMS; item++) evaluation_add_input(evaluation, 1, 2, 3);
    for (size_t i = 0; i < count; i++)
        evaluation_add(evaluation, &types[DOUBLE], "%s", facts[i].expression);
    evaluation_run(evaluation);
    for (size_t i = 0; i < count; i++)
        for (size_t item = 0; item < ITEMS; item++)
            evaluation_expect(evaluation, i, item, facts[i].value);
}
