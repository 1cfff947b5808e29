/* Rough estimates of the cycles that a region takes, by which its pack is chosen. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

/* An amount for one part of a pack. */
typedef struct ByRows {
    double shared, each_row;
} ByRows;

static inline double for_rows(ByRows amount, unsigned rows) {
    return amount.shared + amount.each_row * rows;
}

typedef struct BlockCosts {
    double frequency; /* For each run of the region. */
    double latency;   /* Of the longest chain of instructions. */
    ByRows scalar, vector;
    ByRows live_registers;
} BlockCosts;

typedef struct Costs {
    const Shapes *shapes;
    BlockCosts *blocks; /* By node index. */
    double one_lane;    /* For one work-item, without vectors. */
    unsigned vector_instructions;
    unsigned widest_bytes; /* Of the elements that a fair share of the vector work is done on. */
    unsigned longest_run;  /* Of adjacent elements that are transposed. */
    bool tests_addresses;
} Costs;

/* `shapes` should be of one part, and of two rows if rows are to be compared. */
Costs costs_estimate(const Shapes *shapes);
/* For one work-item. */
double costs_of_pack(const Costs *costs, unsigned parts, unsigned rows);

/* In a row that runs in packs of this width. */
double costs_share_of_lanes_used(const Kernel *kernel, unsigned width);

/* Whether an access is a gather, a scatter or atomic. */
bool costs_goes_by_lanes(const Shapes *shapes, Value access);

/* pressure.c: fills in `live_registers`, without which no spills are expected. */
void costs_count_registers(Costs *costs);

/* The registers that one slot of a value fills; 0 for a scalar, or a mask that has its own. */
double costs_registers(const Shapes *shapes, Value value);
