/* How each value of a region differs between the work-items of a pack.
 *
 * Along x a value is uniform, offset or varying. An offset value is the first lane's value, its
 * base, plus a constant for each lane: consecutive indices, strides, and the likes of id / 4 and
 * id ^ 1. Along y a value either differs by row or is computed once for all rows.
 *
 * Many operations keep a pattern in most packs only: max(x - 1, 0), x % width, x < n. Their shape
 * is a guess, with a scalar test that says whether it holds. A guess that can be tested before the
 * pack starts may be assumed, which makes it a fact. Any other leaves the value guarded: it counts
 * as varying, but a memory access may still test it to avoid a gather. */
#pragma once

#include "compiler/cpu/kernel.h"
#include "compiler/ir/flow.h"

typedef enum Spread { SPREAD_UNSET, SPREAD_UNIFORM, SPREAD_OFFSET, SPREAD_VARYING } Spread;

/* What must hold between the least and the greatest lane of the operand that is offset. */
typedef enum Guess {
    GUESS_NONE,
    GUESS_NO_WRAP,
    GUESS_SAME_RESULT,
    GUESS_SAME_QUOTIENT,
    GUESS_OPERAND_KEPT,
    GUESS_NEVER_EQUAL,
    GUESS_OTHER_HAS_ONES,  /* In the bits in which the lanes differ. */
    GUESS_OTHER_HAS_ZEROS, /* Likewise. */
    GUESS_ARM_TAKEN,       /* A select takes that operand. */
} Guess;

enum { AS_SIGNED = 1, AS_UNSIGNED = 2, EITHER_WAY = AS_SIGNED | AS_UNSIGNED };

typedef struct Shape {
    const int64_t *offsets; /* One for each lane of each part; interned. NULL if varying. */
    uint64_t low_bits;      /* The base's lowest `low_count` bits. */
    Spread spread;
    Guess guess;
    uint8_t guessed_operand;
    uint8_t
        signedness; /* In which a guess is tested, or an extension extends its operand's base. */
    uint8_t low_count;
    uint8_t no_wrap; /* The ways in which adding the offsets to the base cannot wrap. */
    uint8_t
        extends; /* Those, and the ways in which flags rule wrapping out for lanes that are on. */
    uint8_t redone_to_extend; /* How many operations that takes. */
    bool by_row;
    bool alternates; /* It repeats after a few rows, so those will not agree. */
    bool rows_agree; /* Assumed, and to be tested. */
    bool is_early;   /* It can be computed before the pack starts. */
    bool is_guessed; /* It rests on a guess, here or in an operand. */
    bool is_guarded; /* It rests on one that is not assumed. */
} Shape;

typedef struct ShapeOptions {
    Pack pack;
    bool assume;      /* Assume the early guesses that addresses and branches gain from. */
    bool looks_near;  /* Gathers test whether their lanes lie close together. */
    bool whole_group; /* Uniform shall mean the same in the whole work-group. */
} ShapeOptions;

typedef struct NodeDivergence {
    bool branch_diverges, branch_by_row;
    bool is_join, join_by_row; /* Lanes come here on different edges, or at different times. */
    bool loop_diverges;        /* Of a header: lanes leave its loop at different times. */
} NodeDivergence;

typedef struct Shapes {
    const Kernel *kernel;
    Value function;
    ShapeOptions options;
    Flow *flow;
    NodeDivergence *divergence; /* By node index. */
    GHashTable *shape_of_value, *patterns;
    GHashTable *worth_assuming; /* NULL means all. */
    const int64_t *zeros;
    Pool *pool;
} Shapes;

/* `function` must be in canonical form. */
Shapes *shapes_new(const Kernel *kernel, Value function, ShapeOptions options);
/* For a pack of one register, with nothing assumed. */
static inline Shapes *shapes_of_register(const Kernel *kernel, Value function) {
    return shapes_new(kernel, function, (ShapeOptions){.pack = {kernel->lanes, 1, 1}});
}
void shapes_free(Shapes *shapes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shapes, shapes_free)

const Shape *shape_of(const Shapes *shapes, Value value);

/* Whether one scalar a row is the value of all its lanes. */
static inline bool shape_is_scalar(const Shape *shape) {
    return shape->spread == SPREAD_UNIFORM && !shape->is_guarded;
}

static inline bool shape_is_assumed(const Shape *shape) {
    return (shape->guess && !shape->is_guarded) || shape->rows_agree;
}

/* Calls that reorder the registers of a work-item's vector (see flat/flat.c). */
#define FLAT_PREFIX "sorrel.flat."
#define TO_FLAT FLAT_PREFIX "to"
#define FROM_FLAT FLAT_PREFIX "from"

typedef struct OffsetRange {
    int64_t least, greatest;
} OffsetRange;
OffsetRange offsets_range(const int64_t *offsets, unsigned count);

/* Whether offsets[i] is offsets[0] + i * stride throughout. */
bool offsets_have_stride(const int64_t *offsets, unsigned count, int64_t stride);

/* Between the files of the analysis. */

/* The one copy of these offsets. */
const int64_t *shapes_intern(const Shapes *shapes, const int64_t *offsets);
/* rules.c: the shape of a pure instruction, given those of its operands. */
Shape shape_by_rules(const Shapes *shapes, Value instruction);
/* divergence.c: marks the joins and loops that a divergent branch affects. */
void divergence_spread(Shapes *shapes, const Node *branch);

static inline uint64_t low_mask(unsigned bits) {
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}
