/* Splits the addresses of a register's lanes into one scalar base and a vector of indices, with 32
 * bits where that is enough, which is the form that gathers and scatters take. */
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/ir/address.h"

enum { WIDEST_SCALE = 8 };

typedef struct Chain {
    Value steps[MAX_ADDRESS_TERMS]; /* The getelementptrs, last first. */
    unsigned count;
    unsigned uniform_count; /* How many of the last add a uniform index. */
    Value root;
} Chain;

static Chain chain_of(const Widener *widener, Value pointer) {
    Chain chain = {.root = address_strip_casts(pointer)};
    while (!shape_is_scalar(widen_shape(widener, chain.root)) &&
           ir_opcode(chain.root) == LLVMGetElementPtr && chain.count < MAX_ADDRESS_TERMS) {
        if (chain.uniform_count == chain.count &&
            shape_is_scalar(widen_shape(widener, LLVMGetOperand(chain.root, 1))))
            chain.uniform_count++;
        chain.steps[chain.count++] = chain.root;
        chain.root = address_strip_casts(LLVMGetOperand(chain.root, 0));
    }
    return chain;
}

static Value index_vector(Widener *widener, Value index, unsigned slot, Type type) {
    LLVMOpcode opcode = ir_opcode(index);
    bool is_extension = opcode == LLVMSExt || opcode == LLVMZExt;
    if (is_extension && LLVMGetIntTypeWidth(LLVMGetElementType(type)) == 32)
        index = LLVMGetOperand(index, 0);
    return LLVMBuildIntCast2(widener->builder, widen_vector(widener, index, slot), type,
                             opcode == LLVMSExt, "");
}

static LaneAddresses split_chain(Widener *widener, const Chain *chain, unsigned slot) {
    Builder *builder = widener->builder;
    unsigned row = slot_row(widener, slot);
    uint64_t scales = WIDEST_SCALE;
    bool is_small = widener->kernel->small_objects;
    for (unsigned i = chain->uniform_count; i < chain->count; i++) {
        scales |= address_step(chain->steps[i]);
        is_small &= LLVMIsInBounds(chain->steps[i]) != 0;
    }
    int64_t scale = scales & -scales;
    Type type = widen_type(widener, ir_int_type(builder, is_small ? 32 : 64));
    LaneAddresses addresses = {widen_base(widener, chain->root, row), LLVMConstNull(type),
                               ir_int_type(builder, 8 * scale)};
    for (unsigned i = 0; i < chain->count; i++) {
        Value index = LLVMGetOperand(chain->steps[i], 1);
        if (i < chain->uniform_count) {
            Value base = widen_base(widener, index, row);
            addresses.base = LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(chain->steps[i]),
                                           addresses.base, &base, 1, "");
            continue;
        }
        Value term = index_vector(widener, index, slot, type);
        term = LLVMBuildMul(builder, term, ir_int_like(term, address_step(chain->steps[i]) / scale),
                            "");
        addresses.indices = LLVMBuildAdd(builder, term, addresses.indices, "");
    }
    return addresses;
}

static LaneAddresses from_shape(Widener *widener, Value pointer, unsigned slot) {
    Builder *builder = widener->builder;
    unsigned lanes = widener->pack.lanes;
    const int64_t *offsets =
        widen_shape(widener, pointer)->offsets + slot % widener->pack.parts * lanes;
    OffsetRange range = offsets_range(offsets, lanes);
    bool is_small = range.least >= INT32_MIN && range.greatest <= INT32_MAX;
    Value indices[MAX_LANES];
    for (unsigned lane = 0; lane < lanes; lane++)
        indices[lane] = (is_small ? ir_i32 : ir_i64)(builder, offsets[lane]);
    return (LaneAddresses){widen_base(widener, pointer, slot_row(widener, slot)),
                           LLVMConstVector(indices, lanes), ir_int_type(builder, 8)};
}

LaneAddresses addresses_of(Widener *widener, Value pointer, unsigned slot, bool trust_shape) {
    const Shape *shape = widen_shape(widener, pointer);
    if (shape->spread != SPREAD_VARYING && (trust_shape || !shape->is_guarded))
        return from_shape(widener, pointer, slot);
    Chain chain = chain_of(widener, pointer);
    if (!shape_is_scalar(widen_shape(widener, chain.root)))
        return (LaneAddresses){.indices = widen_vector(widener, pointer, slot)};
    LaneAddresses addresses = split_chain(widener, &chain, slot);
    addresses.base =
        LLVMBuildPointerCast(widener->builder, addresses.base, LLVMTypeOf(pointer), "");
    return addresses;
}

Value addresses_one(Widener *widener, LaneAddresses addresses, Value index) {
    if (!addresses.base) return index;
    return LLVMBuildGEP2(widener->builder, addresses.unit, addresses.base, &index, 1, "");
}

Value addresses_vector(Widener *widener, LaneAddresses addresses) {
    return addresses_one(widener, addresses, addresses.indices);
}
