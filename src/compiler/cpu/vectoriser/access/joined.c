/* Loads and stores of the vectors that a register's lanes have joined (see widen/joined.c). */
#include "compiler/cpu/vectoriser/access/access.h"

/* To the windows, each element is a lane. */
static bool by_windows(Access *access, unsigned slot, unsigned length) {
    Widener *widener = access->widener;
    Value pointer = ir_address(access->source);
    const int64_t *starts =
        widen_shape(widener, pointer)->offsets + slot % widener->pack.parts * access->lanes;
    Access elements = *access;
    elements.element = LLVMGetElementType(access->element);
    elements.element_bytes /= length;
    elements.lanes *= length;
    if (access->mask) elements.mask = joined_stretch(access->builder, access->mask, elements.lanes);
    int64_t offsets[MAX_LANES];
    for (unsigned i = 0; i < elements.lanes; i++)
        offsets[i] = starts[i / length] + i % length * elements.element_bytes;
    if (!access_by_windows(&elements, widen_base(widener, pointer, slot_row(widener, slot)),
                           offsets))
        return false;
    access->components[0] = elements.components[0];
    return true;
}

void access_joined(Access *access, unsigned slot, bool trust_shape) {
    Builder *builder = access->builder;
    unsigned length = LLVMGetVectorSize(access->element);
    if (trust_shape && by_windows(access, slot, length)) return;
    Value pointers[MAX_LANES], vectors[MAX_LANES];
    access_lane_pointers(
        access, addresses_of(access->widener, ir_address(access->source), slot, trust_shape),
        pointers);
    for (unsigned lane = 0; lane < access->lanes; lane++)
        vectors[lane] = access_finish(
            access,
            access->is_store
                ? LLVMBuildStore(builder,
                                 ir_slice(builder, access->components[0], lane * length, length),
                                 pointers[lane])
                : LLVMBuildLoad2(builder, access->element, pointers[lane], ""));
    if (!access->is_store) access->components[0] = ir_concatenate(builder, vectors, access->lanes);
}
