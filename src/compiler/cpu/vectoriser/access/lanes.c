/* Gathers and scatters. Where the instruction is missing or slower, each lane makes one access of
 * its own for all its components, and lanes that are off aim at harmless memory. */
#include "compiler/cpu/vectoriser/access/access.h"

static void use_instruction(Access *access, LaneAddresses addresses) {
    Builder *builder = access->builder;
    Type type = LLVMVectorType(access->element, access->lanes);
    Value pointers = addresses_vector(access->widener, addresses);
    Value mask = access->mask ? access->mask
                              : LLVMConstAllOnes(ir_shaped_like(ir_int_type(builder, 1), type));
    if (access->is_store)
        access_finish(access,
                      IR_INTRINSIC(builder, "llvm.masked.scatter", LLVMTypeOf(access->source),
                                   access->components[0], pointers, mask));
    else
        access->components[0] =
            access_finish(access, IR_INTRINSIC(builder, "llvm.masked.gather", type, pointers, mask,
                                               LLVMConstNull(type)));
}

Value access_part_of_words(const Access *access, Value words, Value bytes) {
    Builder *builder = access->builder;
    Value shift = LLVMBuildIntCast2(builder, bytes, LLVMTypeOf(words), false, "");
    shift = LLVMBuildAnd(builder, LLVMBuildShl(builder, shift, ir_int_like(shift, 3), ""),
                         ir_int_like(shift, 8 * (WORD - access->element_bytes)), "");
    Type bits = widen_type(access->widener, ir_int_type(builder, 8 * access->element_bytes));
    Value parts =
        LLVMBuildTruncOrBitCast(builder, LLVMBuildLShr(builder, words, shift, ""), bits, "");
    return LLVMBuildBitCast(builder, parts, widen_type(access->widener, access->element), "");
}

/* No instruction gathers bytes. The aligned word around one lies in the same page, so that is
 * gathered instead. */
static void gather_bytes(Access *access, LaneAddresses addresses) {
    Builder *builder = access->builder;
    Value indices = addresses.indices;
    Value skew =
        LLVMBuildPtrToInt(builder, addresses.base, LLVMGetElementType(LLVMTypeOf(indices)), "");
    skew = LLVMBuildAnd(builder, skew, ir_int_like(skew, WORD - 1), "");
    Value bytes =
        LLVMBuildMul(builder, indices,
                     ir_int_like(indices, ir_size(ir_builder_module(builder), addresses.unit)), "");
    bytes = LLVMBuildAdd(builder, bytes, ir_splat(builder, skew, access->lanes), "");

    Access words = *access;
    words.element = ir_int_type(builder, 8 * WORD);
    words.element_bytes = WORD;
    use_instruction(
        &words, (LaneAddresses){
                    ir_byte_offset(builder, addresses.base, LLVMBuildNeg(builder, skew, "")),
                    LLVMBuildAnd(builder, bytes, ir_int_like(bytes, -WORD), ""), access->element});
    access->components[0] = access_part_of_words(access, words.components[0], bytes);
}

void access_lane_pointers(const Access *access, LaneAddresses addresses, Value *pointers) {
    Builder *builder = access->builder;
    if (access->mask) {
        Value all = addresses_vector(access->widener, addresses);
        Value dump = widen_dump(access->widener, LLVMGetElementType(LLVMTypeOf(all)));
        addresses =
            (LaneAddresses){.indices = LLVMBuildSelect(builder, access->mask, all,
                                                       ir_splat(builder, dump, access->lanes), "")};
    }
    for (unsigned lane = 0; lane < access->lanes; lane++)
        pointers[lane] = addresses_one(
            access->widener, addresses,
            LLVMBuildExtractElement(builder, addresses.indices, ir_i32(builder, lane), ""));
}

static void move_elements(Access *access, const Value *pointers) {
    Builder *builder = access->builder;
    Value *vector = &access->components[0];
    if (!access->is_store) *vector = LLVMGetPoison(LLVMVectorType(access->element, access->lanes));
    for (unsigned lane = 0; lane < access->lanes; lane++) {
        Value index = ir_i32(builder, lane);
        if (access->is_store) {
            Value element = LLVMBuildExtractElement(builder, *vector, index, "");
            access_finish(access, LLVMBuildStore(builder, element, pointers[lane]));
        } else {
            Value element = LLVMBuildLoad2(builder, access->element, pointers[lane], "");
            *vector =
                LLVMBuildInsertElement(builder, *vector, access_finish(access, element), index, "");
        }
    }
}

/* LLVM would piece a run of odd length together from several loads. */
static Value load_run(const Access *access, Value pointer, unsigned padded) {
    Builder *builder = access->builder;
    const Target *target = access->widener->kernel->target;
    if (padded == access->count || !target->has_mask_registers) {
        Value run =
            LLVMBuildLoad2(builder, LLVMVectorType(access->element, access->count), pointer, "");
        return ir_slice(builder, access_finish(access, run), 0, padded);
    }
    Type type = LLVMVectorType(access->element, padded);
    Value wanted[MAX_COMPONENTS];
    for (unsigned i = 0; i < padded; i++)
        wanted[i] = LLVMConstInt(ir_int_type(builder, 1), i < access->count, false);
    return access_finish(access,
                         IR_INTRINSIC(builder, "llvm.masked.load", type, pointer,
                                      LLVMConstVector(wanted, padded), LLVMConstNull(type)));
}

static void load_runs(Access *access, const Value *pointers) {
    Builder *builder = access->builder;
    unsigned padded = next_power_of_two(access->count);
    Value runs[MAX_LANES];
    for (unsigned lane = 0; lane < access->lanes; lane++)
        runs[lane] = load_run(access, pointers[lane], padded);
    unsigned runs_in_vector = access->lanes / padded;
    for (unsigned i = 0; i < padded; i++)
        access->components[i] = ir_concatenate(builder, runs + i * runs_in_vector, runs_in_vector);
    deinterleave(builder, access->components, padded);
}

static void store_runs(Access *access, const Value *pointers) {
    Builder *builder = access->builder;
    unsigned padded = next_power_of_two(access->count);
    for (unsigned i = access->count; i < padded; i++)
        access->components[i] = LLVMGetPoison(LLVMTypeOf(access->components[0]));
    interleave(builder, access->components, padded);
    for (unsigned lane = 0; lane < access->lanes; lane++) {
        unsigned first = lane * padded;
        Value run = ir_slice(builder, access->components[first / access->lanes],
                             first % access->lanes, access->count);
        access_finish(access, LLVMBuildStore(builder, run, pointers[lane]));
    }
}

void access_by_lanes(Access *access, LaneAddresses addresses) {
    const Target *target = access->widener->kernel->target;
    unsigned narrowest = access->is_store ? target->scatter_from : target->gather_from;
    /* Plain accesses at constant offsets beat the instructions. */
    bool is_plain = !access->mask && LLVMIsConstant(addresses.indices);
    if (access->count == 1 && !is_plain && target_supports(narrowest, access->element_bytes)) {
        use_instruction(access, addresses);
        return;
    }
    if (access->count == 1 && !is_plain && !access->is_store &&
        access->element == ir_int_type(access->builder, 8) && addresses.base &&
        target_supports(narrowest, WORD)) {
        gather_bytes(access, addresses);
        return;
    }
    Value pointers[MAX_LANES];
    access_lane_pointers(access, addresses, pointers);
    if (access->count == 1)
        move_elements(access, pointers);
    else if (access->is_store)
        store_runs(access, pointers);
    else
        load_runs(access, pointers);
}
