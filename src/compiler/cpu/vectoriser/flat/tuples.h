/* Finds again the vector operations that scalarising took apart.
 *
 * A tuple is one operation on every component of a work-item's vector. Tuples grow from the loads
 * of runs, along element-wise arithmetic and the phis of loops, to the stores of runs. */
#pragma once

#include "compiler/cpu/vectoriser/access/access.h"

typedef struct Tuple {
    Value members[MAX_COMPONENTS];
    unsigned count;
    Value access;      /* The run that the members unpack or pack; else NULL. */
    struct Tuple *web; /* Leads to one tuple of all those that feed each other. */
    double gain;       /* For the caller. */
} Tuple;

typedef struct Tuples {
    const Shapes *shapes;
    GPtrArray *all;
    GHashTable *of_member;
    GHashTable *positions; /* Of all instructions, rising along every path but a back edge. */
} Tuples;

/* `shapes` must outlive them. */
Tuples *tuples_find(const Shapes *shapes);
void tuples_free(Tuples *tuples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tuples, tuples_free)

/* One input of a tuple's operation: a use in each member. */
typedef struct TupleInput {
    unsigned positions[MAX_COMPONENTS];
    Value values[MAX_COMPONENTS];
    Tuple *source; /* The tuple whose members these values are; else NULL. */
} TupleInput;

unsigned tuple_input_count(const Tuple *tuple);
TupleInput tuple_input(const Tuples *tuples, const Tuple *tuple, unsigned index);
Tuple *tuple_web(Tuple *tuple);

static inline unsigned tuples_position(const Tuples *tuples, Value value) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(tuples->positions, value));
}
