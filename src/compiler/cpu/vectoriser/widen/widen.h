/* Emits the form of a region that runs a pack. This header joins the files that do it.
 *
 * A pack has one slot for each register: slot = row * parts + part. A value that does not differ by
 * row has the slots of one row only. A varying value has a vector in each slot. Any other has a
 * scalar base for each row, and its vectors are made from that where they are needed.
 *
 * At one lane a slot is one work-item, and holds a value as it is. For vectors of its own, see
 * joined.c. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

typedef struct Mask {
    Value *slots; /* Vectors of i1; NULL if every lane is on. */
    bool by_row;
} Mask;

typedef struct Widener {
    const Kernel *kernel;
    Shapes *shapes;
    Pack pack;
    Builder *builder;
    Value function;
    GHashTable *forms; /* Of each source value. */
    Mask mask;         /* Of the block being emitted. */
    Value dump;        /* Harmless memory for lanes that are off. */
    bool makes_remarks;
    Pool *pool;
} Widener;

static inline unsigned row_count(const Widener *widener, bool by_row) {
    return by_row ? widener->pack.rows : 1;
}

static inline unsigned slot_count(const Widener *widener, bool by_row) {
    return row_count(widener, by_row) * widener->pack.parts;
}

static inline unsigned slot_row(const Widener *widener, unsigned slot) {
    return slot / widener->pack.parts;
}

static inline const Shape *widen_shape(const Widener *widener, Value value) {
    return shape_of(widener->shapes, value);
}

/* control.c. The result returns whether it ran. `is_partial` makes it obey PARAMETER_ACTIVE.
 */
Value widen_region(Shapes *shapes, const char *name, bool is_partial, bool makes_remarks);

/* values.c */
Type widen_type(const Widener *widener, Type type);
Value widen_base(Widener *widener, Value value, unsigned row);
Value widen_vector(Widener *widener, Value value, unsigned slot);
/* The test under which a guarded value has its shape. */
Value widen_guard(Widener *widener, Value value);
/* Room for a value's bases, or for its vectors if it is varying. The caller fills it. */
Value *widen_define(Widener *widener, Value value);
/* Emits an instruction that is no phi and no terminator, unless that has been done. */
void widen_instruction(Widener *widener, Value instruction);
/* Whether the vector form of an instruction still takes this input as a scalar. */
bool widen_needs_scalar_input(Value instruction, unsigned input);
void widen_parameters(Widener *widener);
/* Emits the assumed guesses, and returns whether all hold; NULL if there are none. */
Value widen_assumptions(Widener *widener);
Value widen_dump(Widener *widener, Type pointer_type);

/* masks.c */
Mask mask_new(Widener *widener, bool by_row);
/* The lanes that are on in a slot of something that differs `by_row` or not; NULL for all. */
Value mask_slot(Widener *widener, Mask mask, bool by_row, unsigned slot);
/* The same, but never NULL. */
Value mask_vector(Widener *widener, Mask mask, bool by_row, unsigned slot);
Value mask_bits(Widener *widener, Value vector);
Value mask_bits_are_all(Widener *widener, Value bits);
Value mask_any(Widener *widener, Mask mask);
Value mask_any_in_row(Widener *widener, Mask mask, unsigned row);
/* The lanes of `mask` in which `condition` has the value `wanted`. */
Mask mask_where(Widener *widener, Mask mask, Value condition, bool wanted);

/* guesses.c: whether the instruction's own guess holds in a row. */
Value guess_test(Widener *widener, Value instruction, unsigned row);

/* addresses.c: each lane's address as base + index * sizeof(unit), or as a vector. */
typedef struct LaneAddresses {
    Value base; /* NULL if `indices` holds whole pointers. */
    Value indices;
    Type unit;
} LaneAddresses;
LaneAddresses addresses_of(Widener *widener, Value pointer, unsigned slot, bool trust_shape);
Value addresses_vector(Widener *widener, LaneAddresses addresses);
/* The address that goes with one element of `indices`. */
Value addresses_one(Widener *widener, LaneAddresses addresses, Value index);

/* memory.c: loads and stores that are not atomic. */
void widen_access(Widener *widener, Value access);

/* joined.c: work-items' own vectors at more than one lane. */
bool joined_form_exists(Value instruction, unsigned lanes);
Value joined_broadcast(Widener *widener, Value vector);
/* Repeats each lane's value for all its elements, to `count` in all. */
Value joined_stretch(Builder *builder, Value lanes, unsigned count);
/* A select whose condition may be one for each lane. */
Value joined_select(Builder *builder, Value condition, Value yes, Value no);
bool joined_moves_elements(Value instruction);
Value joined_move(Widener *widener, Value instruction, const Value *inputs);

/* flat/flat.c */
void widen_flat_conversion(Widener *widener, Value call);

/* checks.c */
void widen_check(Widener *widener, Value check);

/* serial.c: runs an instruction once for each lane of a slot that is on. */
Value serial_slot(Widener *widener, Value instruction, unsigned slot);
void widen_serially(Widener *widener, Value instruction);

/* across.c: operations between lanes. */
void widen_sub_group_call(Widener *widener, Value call);
/* Does one atomic operation for a whole register, if all lanes have one address. */
bool widen_merged_atomic(Widener *widener, Value instruction);
