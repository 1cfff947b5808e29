/* One load or store for one register of lanes, and the ways to carry it out.
 *
 * Each lane accesses `count` adjacent elements, which travel as that many vectors. */
#pragma once

#include "compiler/cpu/vectoriser/widen/widen.h"

enum { MAX_COMPONENTS = 16, WORD = 4 };

typedef struct Access {
    Widener *widener;
    Builder *builder;
    Value source; /* The scalar instruction. */
    bool is_store;
    Type element;
    unsigned element_bytes, count, lanes;
    Value mask; /* NULL if every lane is on. */
    /* Lanes that are off point into the thread's own memory too, where no one else can look. */
    bool is_padded;
    Value components[MAX_COMPONENTS];
} Access;

/* Whether an instruction loads or stores adjacent elements that groups.c has merged. */
static inline bool access_is_run(Value instruction) {
    return ir_address(instruction) && ir_is_aggregate(ir_accessed_type(instruction));
}

/* 1 for what is no run. */
static inline unsigned access_run_length(Value instruction) {
    return access_is_run(instruction) ? ir_member_count(ir_accessed_type(instruction)) : 1;
}

/* groups.c */
void accesses_group(const Kernel *kernel, Value function);

/* rows.c */
bool access_runs_along_rows(const Shapes *shapes, Value access);

/* flat/flat.c: whether a run's registers keep the order of memory. */
bool access_is_flat(Value access);

/* windows.c: whole-vector accesses and shuffles, for lanes at constant byte offsets from
 * `base`. Returns false, having emitted nothing, if the lanes lie too far apart. */
bool access_by_windows(Access *access, Value base, const int64_t *offsets);
bool windows_suit(const int64_t *offsets, unsigned lanes, unsigned element_bytes, unsigned count);

/* caches.c: for a load whose lanes lie `stride` elements apart, from `start` on. */
void access_prefetch(const Access *access, Value start, unsigned stride);

/* For a store that fills whole registers. */
bool access_can_stream(const Access *access);
void access_stream(const Access *access, Value address, Value stored);

/* lanes.c: a gather or a scatter, by the instruction or lane by lane. */
void access_by_lanes(Access *access, LaneAddresses addresses);
/* Lanes that are off get harmless memory. */
void access_lane_pointers(const Access *access, LaneAddresses addresses, Value *pointers);

/* joined.c: for an element that is a work-item's own vector. */
void access_joined(Access *access, unsigned slot, bool trust_shape);

/* The elements that begin at these byte offsets, taken from the aligned words that hold them. */
Value access_part_of_words(const Access *access, Value words, Value bytes);

/* tables.c: a load from a table that fits a few registers. Returns false, having emitted
 * nothing, for any other access. */
bool access_by_table(Access *access, LaneAddresses addresses);

/* What that will take for a scalar load with a varying address; 0 if it will be a gather. */
unsigned access_expected_permutations(const Shapes *shapes, Value access);

/* neighbours.c: a gather with a short cut for lanes that lie close. Returns false, having emitted
 * nothing, unless they may. */
bool access_by_neighbours(Access *access, LaneAddresses addresses);
bool access_may_stay_near(const Shapes *shapes, Value load);

/* Gives an emitted memory instruction the source's alias scopes and an element's alignment. */
Value access_finish(const Access *access, Value instruction);

/* shuffles.c. `count` vectors, a power of two, hold elements that cycle through `count`
 * components; afterwards each holds one component. `interleave` does the opposite. One right after
 * the other costs nothing. */
void deinterleave(Builder *builder, Value *vectors, unsigned count);
void interleave(Builder *builder, Value *vectors, unsigned count);
/* Builds a vector whose lane i is element picks[i] of the sources laid end to end; -1 is any. */
Value pick_elements(Builder *builder, const Value *sources, unsigned count, const int *picks);

static inline unsigned next_power_of_two(unsigned number) {
    return number <= 1 ? 1 : 1U << g_bit_storage(number - 1);
}
