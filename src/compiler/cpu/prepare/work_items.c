/* Answers the work-item functions from the item function's parameters. */
#include "abi/launch.h"
#include "compiler/cpu/prepare/prepare.h"

#include <stddef.h>

typedef struct Asker {
    const Kernel *kernel;
    Builder *builder;
} Asker;

static bool has_fact(const Kernel *kernel, uint32_t flag) { return kernel->facts->flags & flag; }

uint64_t work_items_known_size(const Kernel *kernel, unsigned axis) {
    const CodeFacts *facts = kernel->facts;
    if (facts->work_dim && axis >= facts->work_dim) return 1;
    uint64_t size = facts->local_size[axis];
    return size == 1 || has_fact(kernel, FACT_UNIFORM_GROUPS) ? size : 0;
}

uint64_t work_items_known_global_size(const Kernel *kernel, unsigned axis) {
    const CodeFacts *facts = kernel->facts;
    return facts->work_dim && axis >= facts->work_dim ? 1 : facts->global_size[axis];
}

/* Ids are computed in 32 bits where they fit, which is how kernels mostly use them. */
static Value as_id(Asker asker, Value value) {
    unsigned bits = has_fact(asker.kernel, FACT_SMALL_LAUNCH) ? 32 : 64;
    return LLVMBuildIntCast2(asker.builder, value, ir_int_type(asker.builder, bits), false, "");
}

static Value constant(Asker asker, uint64_t number) {
    return as_id(asker, ir_i64(asker.builder, number));
}

static Value parameter(Asker asker, Parameter index) {
    return as_id(asker, LLVMGetParam(asker.kernel->item, index));
}

static Value field(Asker asker, size_t offset, unsigned axis, uint64_t known) {
    if (known) return constant(asker, known);
    return as_id(
        asker, item_launch_field(asker.builder, LLVMGetParam(asker.kernel->item, PARAMETER_LAUNCH),
                                 offset + axis * sizeof(uint64_t), ir_int_type(asker.builder, 64)));
}

static Value never_wraps(Value result) {
    if (ir_opcode(result) == LLVMAdd || ir_opcode(result) == LLVMMul) {
        LLVMSetNSW(result, ir_size(ir_module(result), LLVMTypeOf(result)) == 4);
        LLVMSetNUW(result, true);
    }
    return result;
}

static Value add(Asker asker, Value a, Value b) {
    return never_wraps(LLVMBuildAdd(asker.builder, a, b, ""));
}

static Value multiply(Asker asker, Value a, Value b) {
    return never_wraps(LLVMBuildMul(asker.builder, a, b, ""));
}

static Value global_size(Asker asker, unsigned axis) {
    return field(asker, offsetof(LaunchBlock, global_size), axis,
                 work_items_known_global_size(asker.kernel, axis));
}

static Value global_offset(Asker asker, unsigned axis) {
    if (has_fact(asker.kernel, FACT_ZERO_OFFSET)) return constant(asker, 0);
    return field(asker, offsetof(LaunchBlock, global_offset), axis, 0);
}

static Value enqueued_size(Asker asker, unsigned axis) {
    return field(asker, offsetof(LaunchBlock, local_size), axis,
                 asker.kernel->facts->local_size[axis]);
}

static Value local_size(Asker asker, unsigned axis) {
    if (work_items_known_size(asker.kernel, axis))
        return constant(asker, work_items_known_size(asker.kernel, axis));
    if (has_fact(asker.kernel, FACT_UNIFORM_GROUPS)) return enqueued_size(asker, axis);
    return parameter(asker, PARAMETER_SIZE + axis);
}

static Value group_count(Asker asker, unsigned axis) {
    uint64_t size = work_items_known_size(asker.kernel, axis);
    return field(asker, offsetof(LaunchBlock, group_count), axis,
                 size ? work_items_known_global_size(asker.kernel, axis) / size : 0);
}

static Value local_id(Asker asker, unsigned axis) {
    Builder *builder = asker.builder;
    if (work_items_known_size(asker.kernel, axis) == 1) return constant(asker, 0);
    if (asker.kernel->layout == LAYOUT_ROWS) return parameter(asker, PARAMETER_X + axis);
    bool is_linear = asker.kernel->layout == LAYOUT_LINEAR;
    Value id = parameter(asker, PARAMETER_X + (is_linear ? 0 : axis));
    for (unsigned lower = 0; is_linear && lower < axis; lower++)
        id = LLVMBuildUDiv(builder, id, local_size(asker, lower), "");
    return LLVMBuildURem(builder, id, local_size(asker, axis), "");
}

static Value group_id(Asker asker, unsigned axis) {
    if (work_items_known_global_size(asker.kernel, axis) == 1) return constant(asker, 0);
    if (asker.kernel->layout != LAYOUT_ACROSS_GROUPS)
        return parameter(asker, PARAMETER_GROUP + axis);
    return LLVMBuildUDiv(asker.builder, parameter(asker, PARAMETER_X + axis),
                         local_size(asker, axis), "");
}

static Value global_id(Asker asker, unsigned axis) {
    Value offset = global_offset(asker, axis);
    if (work_items_known_global_size(asker.kernel, axis) == 1) return offset;
    if (asker.kernel->layout == LAYOUT_ACROSS_GROUPS)
        return add(asker, offset, parameter(asker, PARAMETER_X + axis));
    Value origin = multiply(asker, group_id(asker, axis), enqueued_size(asker, axis));
    return add(asker, add(asker, offset, origin), local_id(asker, axis));
}

static Value local_linear_id(Asker asker) {
    if (asker.kernel->layout == LAYOUT_LINEAR) return parameter(asker, PARAMETER_X);
    Value id = local_id(asker, 2);
    for (unsigned axis = 2; axis-- > 0;)
        id = add(asker, multiply(asker, id, local_size(asker, axis)), local_id(asker, axis));
    return id;
}

static const struct {
    const char *name;
    Value (*answer)(Asker asker, unsigned axis);
    unsigned past_last_axis;
} queries[] = {
    {"_Z13get_global_idj", global_id, 0},    {"_Z12get_local_idj", local_id, 0},
    {"_Z12get_group_idj", group_id, 0},      {"_Z15get_global_sizej", global_size, 1},
    {"_Z14get_local_sizej", local_size, 1},  {"_Z23get_enqueued_local_sizej", enqueued_size, 1},
    {"_Z14get_num_groupsj", group_count, 1}, {"_Z17get_global_offsetj", global_offset, 0},
};

static Value answer_for_axis(Asker asker, size_t query, Value axis) {
    int64_t known;
    Value answer = constant(asker, queries[query].past_last_axis);
    if (ir_constant(axis, &known))
        return (uint64_t)known < 3 ? queries[query].answer(asker, known) : answer;
    for (unsigned each = 0; each < 3; each++) {
        Value is_asked = LLVMBuildICmp(asker.builder, LLVMIntEQ, axis, ir_int_like(axis, each), "");
        answer = LLVMBuildSelect(asker.builder, is_asked, queries[query].answer(asker, each),
                                 answer, "");
    }
    return answer;
}

static Value answer(Asker asker, Value call) {
    if (ir_calls(call, LOCAL_LINEAR_ID)) return local_linear_id(asker);
    if (ir_calls(call, "_Z12get_work_dimv"))
        return field(asker, offsetof(LaunchBlock, work_dim), 0, asker.kernel->facts->work_dim);
    for (size_t query = 0; query < G_N_ELEMENTS(queries); query++)
        if (ir_calls(call, queries[query].name))
            return answer_for_axis(asker, query, LLVMGetOperand(call, 0));
    return NULL;
}

static void limit_parameter(const Kernel *kernel, Parameter index, uint64_t end) {
    unsigned kind = ir_attribute_kind("range");
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetParam(kernel->item, index)));
    LLVMAddAttributeAtIndex(kernel->item, index + 1,
                            LLVMCreateConstantRangeAttribute(LLVMGetModuleContext(kernel->module),
                                                             kind, bits, &(uint64_t){0}, &end));
    /* Otherwise LLVM may freeze it, which hides what is known of its lanes. */
    ir_add_attribute(kernel->item, index + 1, "noundef", 0);
}

static uint64_t known_extent(const Kernel *kernel, unsigned axis) {
    if (kernel->layout == LAYOUT_ACROSS_GROUPS) return work_items_known_global_size(kernel, axis);
    if (kernel->layout == LAYOUT_ROWS) return work_items_known_size(kernel, axis);
    return axis ? 1
                : work_items_known_size(kernel, 0) * work_items_known_size(kernel, 1) *
                      work_items_known_size(kernel, 2);
}

void work_items_describe_ranges(const Kernel *kernel) {
    uint64_t limit =
        kernel->layout == LAYOUT_ACROSS_GROUPS ? SMALL_LAUNCH_MAX_ID : MAX_WORK_GROUP_SIZE;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t extent = kernel->extent[axis];
        limit_parameter(kernel, PARAMETER_X + axis, extent ? extent : limit);
        limit_parameter(kernel, PARAMETER_SIZE + axis, MAX_WORK_GROUP_SIZE + 1);
        if (has_fact(kernel, FACT_SMALL_LAUNCH))
            limit_parameter(kernel, PARAMETER_GROUP + axis, SMALL_LAUNCH_MAX_ID);
    }
}

void work_items_answer(Kernel *kernel, Layout layout) {
    kernel->layout = layout;
    for (unsigned axis = 0; axis < 3; axis++) kernel->extent[axis] = known_extent(kernel, axis);
    work_items_describe_ranges(kernel);
    FOR_EACH_IN_FUNCTION(call, kernel->item) {
        if (ir_opcode(call) != LLVMCall) continue;
        g_autoptr(Builder) builder = ir_builder_before(call);
        Value id = answer((Asker){kernel, builder}, call);
        if (!id) continue;
        Value result = LLVMBuildIntCast2(builder, id, LLVMTypeOf(call), false, "");
        if (ir_opcode(result) == LLVMZExt) LLVMSetNNeg(result, true);
        ir_replace(call, result);
    }
}
