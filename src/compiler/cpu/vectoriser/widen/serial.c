/* The way out for what has no vector form, such as atomics: a loop over the lanes that are on. */
#include "compiler/cpu/finish/finish.h"
#include "compiler/cpu/vectoriser/widen/widen.h"

static Value spill(Widener *widener, Value vector) {
    Value variable = ir_variable(widener->builder, LLVMTypeOf(vector));
    LLVMBuildStore(widener->builder, vector, variable);
    return variable;
}

/* Vectors of i1 are packed in memory, so their lanes have no address. */
static bool is_packed(Type vector) {
    Type element = LLVMGetElementType(vector);
    return ir_is(element, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(element) % 8;
}

static Value read_lane(Builder *builder, Value variable, Value lane) {
    Type type = LLVMGetAllocatedType(variable);
    if (is_packed(type))
        return LLVMBuildExtractElement(builder, ir_read(builder, variable), lane, "");
    Type element = LLVMGetElementType(type);
    return LLVMBuildLoad2(builder, element, LLVMBuildGEP2(builder, element, variable, &lane, 1, ""),
                          "");
}

static void write_lane(Builder *builder, Value variable, Value lane, Value value) {
    if (is_packed(LLVMGetAllocatedType(variable)))
        LLVMBuildStore(builder,
                       LLVMBuildInsertElement(builder, ir_read(builder, variable), value, lane, ""),
                       variable);
    else
        LLVMBuildStore(builder, value,
                       LLVMBuildGEP2(builder, LLVMTypeOf(value), variable, &lane, 1, ""));
}

typedef struct Serial {
    Widener *widener;
    Value instruction;
    unsigned slot;
    LaneAddresses addresses;
    Value *spilled; /* For each input; NULL for a scalar one. */
    Value *results; /* A variable for each member of the result. */
    unsigned result_count;
} Serial;

static bool is_address(const Serial *serial, unsigned input) {
    return ir_address(serial->instruction) && input == ir_address_position(serial->instruction);
}

static void prepare(Serial *serial) {
    Widener *widener = serial->widener;
    unsigned count = ir_input_count(serial->instruction);
    serial->spilled = POOL_NEW(widener->pool, Value, count);
    for (unsigned i = 0; i < count; i++) {
        Value input = LLVMGetOperand(serial->instruction, i);
        if (shape_is_scalar(widen_shape(widener, input))) continue;
        if (is_address(serial, i))
            serial->addresses = addresses_of(widener, input, serial->slot, false);
        serial->spilled[i] =
            spill(widener, is_address(serial, i) ? serial->addresses.indices
                                                 : widen_vector(widener, input, serial->slot));
    }
    if (!LLVMGetFirstUse(serial->instruction)) return;
    Type type = widen_type(widener, LLVMTypeOf(serial->instruction));
    serial->result_count = ir_is_aggregate(type) ? ir_member_count(type) : 1;
    serial->results = POOL_NEW(widener->pool, Value, serial->result_count);
    for (unsigned i = 0; i < serial->result_count; i++)
        serial->results[i] =
            ir_variable(widener->builder, ir_is_aggregate(type) ? ir_member_type(type, i) : type);
}

static void run_lane(const Serial *serial, Value lane) {
    Widener *widener = serial->widener;
    Builder *builder = widener->builder;
    unsigned count = ir_input_count(serial->instruction);
    Value *inputs = POOL_NEW(widener->pool, Value, count);
    for (unsigned i = 0; i < count; i++) {
        if (!serial->spilled[i]) {
            inputs[i] = widen_base(widener, LLVMGetOperand(serial->instruction, i),
                                   slot_row(widener, serial->slot));
            continue;
        }
        inputs[i] = read_lane(builder, serial->spilled[i], lane);
        if (is_address(serial, i)) inputs[i] = addresses_one(widener, serial->addresses, inputs[i]);
    }
    Value result = ir_copy(builder, serial->instruction, inputs);
    for (unsigned i = 0; i < serial->result_count; i++)
        write_lane(builder, serial->results[i], lane,
                   ir_is_aggregate(LLVMTypeOf(result))
                       ? LLVMBuildExtractValue(builder, result, i, "")
                       : result);
}

static Value collect(const Serial *serial) {
    Builder *builder = serial->widener->builder;
    if (!serial->result_count) return NULL;
    Type type = widen_type(serial->widener, LLVMTypeOf(serial->instruction));
    if (!ir_is_aggregate(type)) return ir_read(builder, serial->results[0]);
    Value all = LLVMGetPoison(type);
    for (unsigned i = 0; i < serial->result_count; i++)
        all = LLVMBuildInsertValue(builder, all, ir_read(builder, serial->results[i]), i, "");
    return all;
}

static void loop_over_lanes(const Serial *serial, Value bits, Block done) {
    Builder *builder = serial->widener->builder;
    Value waiting =
        spill(serial->widener, LLVMBuildZExt(builder, bits, ir_int_type(builder, 64), ""));
    Block head = ir_new_block(builder, "lanes");
    Block body = ir_new_block(builder, "lane");
    ir_continue_in(builder, head);
    bits = ir_read(builder, waiting);
    LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, bits, ""), body, done);
    LLVMPositionBuilderAtEnd(builder, body);
    Value zero_is_poison = LLVMConstAllOnes(ir_int_type(builder, 1));
    run_lane(serial, IR_INTRINSIC(builder, "llvm.cttz", LLVMTypeOf(bits), bits, zero_is_poison));
    Value lower_bits = LLVMBuildSub(builder, bits, ir_int_like(bits, 1), "");
    LLVMBuildStore(builder, LLVMBuildAnd(builder, bits, lower_bits, ""), waiting);
    LLVMBuildBr(builder, head);
}

/* Beside a plain instruction or two, the loop itself is dear. */
static bool is_worth_unrolling(const Widener *widener, Value instruction) {
    return widener->kernel->facts->tier == TIER_TUNED && ir_opcode(instruction) == LLVMAtomicRMW &&
           atomics_seldom_lock(instruction);
}

static Value run_only_lane(Widener *widener, Value instruction, unsigned slot) {
    Builder *builder = widener->builder;
    Value *inputs = POOL_NEW(widener->pool, Value, ir_input_count(instruction));
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        inputs[i] = widen_vector(widener, LLVMGetOperand(instruction, i), slot);
    Value is_on =
        mask_slot(widener, widener->mask, widen_shape(widener, instruction)->by_row, slot);
    if (!is_on) return ir_copy(builder, instruction, inputs);
    Value result =
        LLVMGetFirstUse(instruction) ? ir_variable(builder, LLVMTypeOf(instruction)) : NULL;
    if (result) LLVMBuildStore(builder, LLVMConstNull(LLVMTypeOf(instruction)), result);
    Block done = ir_begin_if(builder, is_on);
    Value copy = ir_copy(builder, instruction, inputs);
    if (result) LLVMBuildStore(builder, copy, result);
    ir_continue_in(builder, done);
    return result ? ir_read(builder, result) : NULL;
}

Value serial_slot(Widener *widener, Value instruction, unsigned slot) {
    if (widener->pack.lanes == 1) return run_only_lane(widener, instruction, slot);
    Builder *builder = widener->builder;
    Serial serial = {.widener = widener, .instruction = instruction, .slot = slot};
    prepare(&serial);
    bool by_row = widen_shape(widener, instruction)->by_row;
    Value bits = mask_bits(widener, mask_vector(widener, widener->mask, by_row, slot));
    Block done = ir_new_block(builder, "served");
    if (is_worth_unrolling(widener, instruction)) {
        Block partial = ir_begin_if(builder, mask_bits_are_all(widener, bits));
        for (unsigned lane = 0; lane < widener->pack.lanes; lane++)
            run_lane(&serial, ir_i64(builder, lane));
        LLVMBuildBr(builder, done);
        LLVMPositionBuilderAtEnd(builder, partial);
    }
    loop_over_lanes(&serial, bits, done);
    LLVMPositionBuilderAtEnd(builder, done);
    return collect(&serial);
}

void widen_serially(Widener *widener, Value instruction) {
    if (widener->makes_remarks)
        remark(widener->kernel, instruction,
               ir_address(instruction) ? "one lane at a time: atomic or volatile access"
                                       : "one lane at a time: no vector form");
    Value *vectors = widen_define(widener, instruction);
    for (unsigned slot = 0; slot < slot_count(widener, widen_shape(widener, instruction)->by_row);
         slot++)
        vectors[slot] = serial_slot(widener, instruction, slot);
}
