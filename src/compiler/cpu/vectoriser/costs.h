/* Rough estimates of what a region costs, by which its pack is chosen. */
#pragma once

#include "compiler/cpu/vectoriser/shapes.h"

typedef struct Costs {
    double one_lane, vector; /* Cycles for one work-item. */
    double shared_by_rows;   /* The part of `vector` that further rows need not repeat. */
    double guarded;          /* The part that is spent on accesses with a run-time test. */
    unsigned vector_instructions;
    unsigned widest_bytes; /* Of the elements that most vector work is done on. */
} Costs;

Costs costs_estimate(const Shapes *shapes);

/* The vector registers that the busiest code needs for one part with this many rows. */
double costs_register_pressure(const Shapes *shapes, unsigned rows);

/* Whether the branch to this block is marked as rarely taken. */
bool costs_is_unlikely(const Node *node);
/* How often a block runs for each run of the region, by node index. */
const double *costs_frequencies(const Shapes *shapes);
/* The registers that one slot of a value fills; 0 if it is scalar or a mask with its own registers.
 */
double costs_registers(const Shapes *shapes, Value value);
