#include "compiler/cpu/vectoriser/access/access.h"

/* Two shuffles of the same two vectors. */
typedef struct Exchange {
    int indices[2][MAX_LANES];
} Exchange;

static Exchange unzip(unsigned lanes) {
    Exchange exchange;
    for (unsigned lane = 0; lane < 2 * lanes; lane++) exchange.indices[lane % 2][lane / 2] = lane;
    return exchange;
}

static Exchange zip(unsigned lanes) {
    Exchange exchange;
    for (unsigned lane = 0; lane < 2 * lanes; lane++)
        exchange.indices[lane / lanes][lane % lanes] = lane % 2 * lanes + lane / 2;
    return exchange;
}

static bool is_made_by(const Exchange *exchange, const Value pair[2]) {
    for (unsigned side = 0; side < 2; side++) {
        if (ir_opcode(pair[side]) != LLVMShuffleVector) return false;
        for (unsigned i = 0; i < 2; i++)
            if (LLVMGetOperand(pair[side], i) != LLVMGetOperand(pair[0], i) ||
                LLVMTypeOf(LLVMGetOperand(pair[side], i)) != LLVMTypeOf(pair[side]))
                return false;
        for (unsigned lane = 0; lane < ir_length(pair[side]); lane++)
            if (LLVMGetMaskValue(pair[side], lane) != exchange->indices[side][lane]) return false;
    }
    return true;
}

/* Each round exchanges neighbours for vectors half the array apart, or the other way round. */
static void transpose(Builder *builder, Value *vectors, unsigned count, bool zips) {
    unsigned lanes = ir_length(vectors[0]);
    Exchange forth = zips ? zip(lanes) : unzip(lanes);
    Exchange back = zips ? unzip(lanes) : zip(lanes);
    for (unsigned round = 1; round < count; round *= 2) {
        Value results[MAX_LANES];
        for (unsigned i = 0; i < count / 2; i++) {
            unsigned places[2][2] = {{2 * i, 2 * i + 1}, {i, i + count / 2}};
            Value pair[] = {vectors[places[zips][0]], vectors[places[zips][1]]};
            bool undoes = is_made_by(&back, pair);
            for (unsigned side = 0; side < 2; side++)
                results[places[!zips][side]] =
                    undoes ? LLVMGetOperand(pair[0], side)
                           : ir_shuffle(builder, pair[0], pair[1], forth.indices[side], lanes);
        }
        for (unsigned i = 0; i < count; i++) vectors[i] = results[i];
    }
}

void deinterleave(Builder *builder, Value *vectors, unsigned count) {
    transpose(builder, vectors, count, false);
}

void interleave(Builder *builder, Value *vectors, unsigned count) {
    transpose(builder, vectors, count, true);
}

Value pick_elements(Builder *builder, const Value *sources, unsigned count, const int *picks) {
    int lanes = ir_length(sources[0]);
    Value result = LLVMGetPoison(LLVMTypeOf(sources[0]));
    for (int source = 0; source < (int)count; source++) {
        int indices[MAX_LANES];
        bool is_needed = false;
        for (int lane = 0; lane < lanes; lane++) {
            int from = picks[lane] < 0 ? (int)count : picks[lane] / lanes;
            indices[lane] = from == source  ? picks[lane] % lanes
                            : from < source ? lanes + lane
                                            : -1;
            is_needed |= from == source;
        }
        if (is_needed) result = ir_shuffle(builder, sources[source], result, indices, lanes);
    }
    return result;
}
