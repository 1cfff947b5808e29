/* Evaluates expressions of OpenCL C on the device, many to a kernel. */
#pragma once

#include "support/registry.h"

/* Holds any value of any scalar type exactly. */
typedef long double Number;

typedef struct Type {
    const char *name;
    int bits;
    enum { UNSIGNED, SIGNED, FLOATING } kind;
} Type;

/* The integer types come first, each signed one just before its unsigned one. */
enum { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE, TYPE_COUNT };
extern const Type types[TYPE_COUNT];

Number type_lowest(const Type *integer);
Number type_highest(const Type *integer);

/* Expressions of x, y and z, which have the type T, and of the work-item's id. */
typedef struct Evaluation {
    const Type *input_type;
    GArray *inputs; /* Of Number: x, y and z for each work-item. */
    size_t local_size;
    GPtrArray *expressions, *result_types;
    uint64_t *results;
} Evaluation;

Evaluation *evaluation_new(const Type *input_type);
void evaluation_free(Evaluation *evaluation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evaluation, evaluation_free)

void evaluation_add_input(Evaluation *evaluation, Number x, Number y, Number z);
void evaluation_add(Evaluation *evaluation, const Type *result_type, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void evaluation_run(Evaluation *evaluation);

size_t evaluation_items(const Evaluation *evaluation);
/* Points to x, y and z. */
const Number *evaluation_input(const Evaluation *evaluation, size_t item);
void evaluation_expect(const Evaluation *evaluation, size_t expression, size_t item,
                       Number expected);

/* An expression and its value, where x, y and z are the ints 1, 2 and 3 but are not constants. */
typedef struct Fact {
    const char *expression;
    double value;
} Fact;

void check_facts(const Fact *facts, size_t count);
