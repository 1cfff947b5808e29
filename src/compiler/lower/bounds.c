/* An object is an argument's memory or a variable. Bounds travel beside a pointer through offsets,
 * casts, selects and phis, as plain integers, so taking them keeps no array out of registers. A
 * pointer that comes from memory or from an integer gets those of the object nearest to it. */
#include "compiler/ir/address.h"
#include "compiler/lower/checks.h"

#include <stddef.h>

enum { BOUNDS_FIELDS = sizeof(Bounds) / sizeof(Value) };

typedef union Fields {
    Bounds bounds;
    Value all[BOUNDS_FIELDS];
} Fields;

typedef struct Object {
    Value pointer; /* Available throughout the function. */
    Bounds bounds;
} Object;

struct Objects {
    Value arguments;
    const KernelInfo *kernel;
    bool is_confined;
    GArray *list;
    GString *names;
    Bounds null, unknown;
    GHashTable *known; /* From pointers, and from each KernelArgument, to Bounds. */
};

static Bounds remember(Objects *objects, const void *key, Bounds bounds) {
    g_hash_table_insert(objects->known, (void *)(uintptr_t)key, g_memdup2(&bounds, sizeof bounds));
    return bounds;
}

static Bounds fixed_bounds(Objects *objects, Builder *builder, const char *kind, const char *name,
                           uint64_t size) {
    Bounds bounds = {ir_i64(builder, objects->names->len), ir_i64(builder, 0),
                     ir_i64(builder, size), ir_i64(builder, size)};
    g_string_append(objects->names, kind);
    if (*name) g_string_append_printf(objects->names, " '%s'", name);
    g_string_append_c(objects->names, 0);
    return bounds;
}

static void add_object(Objects *objects, Value pointer, Bounds bounds) {
    g_array_append_val(objects->list, ((Object){pointer, remember(objects, pointer, bounds)}));
}

/* Compilers put prefixes before a global's name and suffixes after any, all joined by dots. */
static char *source_name(Value variable) {
    g_auto(GStrv) parts = g_strsplit(ir_name(variable), ".", -1);
    const char *name = parts[0] ? parts[0] : "";
    for (char **part = parts; *name && LLVMIsAGlobalVariable(variable) && *part; part++)
        if (!g_ascii_isdigit(**part)) name = *part;
    return g_strdup(name);
}

static void add_variable(Objects *objects, Builder *builder, Value variable) {
    static const char *const kinds[] = {"private variable", "global variable", "constant variable",
                                        "local variable", "variable"};
    g_autofree char *name = source_name(variable);
    unsigned space = MIN(ir_space(variable), SPACE_GENERIC);
    Bounds bounds = fixed_bounds(objects, builder, kinds[space], name, ir_variable_size(variable));
    if (space == SPACE_CONSTANT) bounds.writable_size = ir_i64(builder, 0);
    add_object(objects, variable, bounds);
    /* It may point to a variable that this kernel does not name. */
    if (space == SPACE_GLOBAL) objects->is_confined = false;
}

static Value read_block(const Objects *objects, Builder *builder, uint64_t offset, Type type) {
    Value address = ir_byte_offset(builder, objects->arguments, ir_i64(builder, offset));
    return ir_load_invariant(builder, type, address, _Alignof(ArgumentBounds));
}

static void add_argument(Objects *objects, Builder *builder, uint32_t index) {
    const KernelArgument *argument = &objects->kernel->arguments[index];
    if (argument->kind == ARGUMENT_VALUE || argument->kind == ARGUMENT_SAMPLER) return;
    g_autofree char *kind = g_strdup_printf("argument %u", index);
    Bounds bounds = fixed_bounds(objects, builder, kind, argument->name, 0);
    Type word = ir_int_type(builder, 64);
    uint64_t table = check_bounds_offset(objects->kernel, index);
    if (argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_CONSTANT)
        bounds.offset =
            read_block(objects, builder, table + offsetof(ArgumentBounds, offset), word);
    bounds.size = read_block(objects, builder, table + offsetof(ArgumentBounds, size), word);
    bounds.writable_size =
        read_block(objects, builder, table + offsetof(ArgumentBounds, writable_size), word);
    remember(objects, argument, bounds);

    Value pointer;
    if (argument->kind == ARGUMENT_LOCAL) {
        Value offset = read_block(objects, builder, argument->offset, word);
        pointer = ir_call(builder,
                          LLVMGetNamedFunction(ir_builder_module(builder), LOCAL_ARGUMENT_ADDRESS),
                          &offset, 1);
    } else {
        unsigned space = argument->kind == ARGUMENT_CONSTANT ? SPACE_CONSTANT : SPACE_GLOBAL;
        pointer = read_block(objects, builder, argument->offset, ir_pointer_type(builder, space));
    }
    add_object(objects, pointer, bounds);
}

Objects *objects_new(Value root, Value arguments, const KernelInfo *kernel, bool is_confined) {
    Objects *objects = g_new(Objects, 1);
    *objects = (Objects){.arguments = arguments,
                         .kernel = kernel,
                         .is_confined = is_confined,
                         .list = g_array_new(false, false, sizeof(Object)),
                         .names = g_string_new(""),
                         .known = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    /* At the top, the variables are in reach of any pointer. */
    g_autoptr(Builder) builder = ir_builder_before(ir_gather_variables(root));
    LLVMModuleRef module = LLVMGetGlobalParent(root);
    objects->null = fixed_bounds(objects, builder, "a null pointer", "", 0);
    objects->unknown = fixed_bounds(objects, builder, "host memory", "", UNKNOWN_OBJECT_SIZE);
    for (uint32_t i = 0; i < kernel->argument_count; i++) add_argument(objects, builder, i);
    FOR_EACH_VARIABLE(variable, module)
    add_variable(objects, builder, variable);
    for (Value variable = ir_first_instruction(root); LLVMIsAAllocaInst(variable);
         variable = LLVMGetNextInstruction(variable))
        add_variable(objects, builder, variable);
    return objects;
}

void objects_free(Objects *objects) {
    g_array_unref(objects->list);
    g_string_free(objects->names, true);
    g_hash_table_unref(objects->known);
    g_free(objects);
}

const GString *objects_names(const Objects *objects) { return objects->names; }

static Bounds select_bounds(Builder *builder, Value condition, Bounds if_true, Bounds if_false) {
    Fields result = {if_true}, other = {if_false};
    for (unsigned i = 0; i < BOUNDS_FIELDS; i++)
        if (result.all[i] != other.all[i])
            result.all[i] = LLVMBuildSelect(builder, condition, result.all[i], other.all[i], "");
    return result.bounds;
}

static Value combine(Builder *builder, const char *intrinsic, Value a, Value b) {
    return IR_INTRINSIC(builder, intrinsic, LLVMTypeOf(a), a, b);
}

static Value distance_outside(Builder *builder, Bounds bounds) {
    Value before = LLVMBuildNeg(builder, bounds.offset, "");
    Value after = LLVMBuildSub(builder, bounds.offset, bounds.size, "");
    return combine(builder, "llvm.smax", combine(builder, "llvm.smax", before, after),
                   ir_i64(builder, 0));
}

/* Objects may overlap, and the end of one may be the start of another. A pointer that suits two may
 * reach both. */
static Bounds join(Builder *builder, Bounds a, Bounds b) {
    Value a_is_lower = LLVMBuildICmp(builder, LLVMIntSGT, a.offset, b.offset, "");
    Bounds lower = select_bounds(builder, a_is_lower, a, b);
    Bounds upper = select_bounds(builder, a_is_lower, b, a);
    Value gap = LLVMBuildSub(builder, lower.offset, upper.offset, "");
    lower.size =
        combine(builder, "llvm.umax", lower.size, LLVMBuildAdd(builder, gap, upper.size, ""));
    lower.writable_size = combine(builder, "llvm.umax", lower.writable_size,
                                  LLVMBuildAdd(builder, gap, upper.writable_size, ""));
    return lower;
}

/* Keeps `best` the nearest, and `distance` how far outside it the pointer lies. */
static void consider(Builder *builder, Bounds *best, Value *distance, Bounds candidate) {
    Value own = distance_outside(builder, candidate);
    Value is_nearer = LLVMBuildICmp(builder, LLVMIntULT, own, *distance, "");
    Value both_hold_it = LLVMBuildIsNull(builder, LLVMBuildOr(builder, own, *distance, ""), "");
    *best = select_bounds(builder, both_hold_it, join(builder, *best, candidate),
                          select_bounds(builder, is_nearer, candidate, *best));
    *distance = LLVMBuildSelect(builder, is_nearer, own, *distance, "");
}

static Bounds find_nearest(const Objects *objects, Builder *builder, Value pointer) {
    Type word = ir_int_type(builder, 64);
    Value address = LLVMBuildFreeze(builder, LLVMBuildPtrToInt(builder, pointer, word, ""), "");
    unsigned space = ir_space(pointer);
    Bounds best = objects->null;
    best.offset = address;
    Value distance = distance_outside(builder, best);
    for (unsigned i = 0; i < objects->list->len; i++) {
        Object object = g_array_index(objects->list, Object, i);
        unsigned own = ir_space(object.pointer);
        if (space == SPACE_GENERIC ? own == SPACE_CONSTANT : own != space) continue;
        Value apart = LLVMBuildSub(builder, address,
                                   LLVMBuildPtrToInt(builder, object.pointer, word, ""), "");
        object.bounds.offset = LLVMBuildAdd(builder, object.bounds.offset, apart, "");
        consider(builder, &best, &distance, object.bounds);
    }
    if (objects->is_confined || space == SPACE_PRIVATE || space == SPACE_LOCAL) return best;
    Bounds unknown = objects->unknown;
    unknown.offset = LLVMBuildSub(builder, address, ir_i64(builder, UNKNOWN_OBJECT_START), "");
    /* Where an object ends, other memory may start. */
    Value is_inside = LLVMBuildICmp(builder, LLVMIntULT, best.offset, best.size, "");
    Value is_null = LLVMBuildICmp(builder, LLVMIntSLT, unknown.offset, ir_i64(builder, 0), "");
    return select_bounds(builder, LLVMBuildOr(builder, is_inside, is_null, ""), best, unknown);
}

static Bounds bounds_of_phi(Objects *objects, Value phi) {
    g_autoptr(Builder) builder = ir_builder_before(phi);
    Fields phis;
    for (unsigned f = 0; f < BOUNDS_FIELDS; f++)
        phis.all[f] = LLVMBuildPhi(builder, ir_int_type(builder, 64), "");
    remember(objects, phi, phis.bounds);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        Fields incoming = {objects_bounds(objects, LLVMGetIncomingValue(phi, i))};
        Block from = LLVMGetIncomingBlock(phi, i);
        for (unsigned f = 0; f < BOUNDS_FIELDS; f++)
            LLVMAddIncoming(phis.all[f], &incoming.all[f], &from, 1);
    }
    return phis.bounds;
}

static Bounds derive(Objects *objects, Value pointer) {
    if (LLVMIsAPHINode(pointer)) return bounds_of_phi(objects, pointer);
    g_autoptr(Builder) builder = ir_builder_before(LLVMGetNextInstruction(pointer));
    switch (ir_opcode(pointer)) {
    case LLVMGetElementPtr: {
        Bounds bounds = objects_bounds(objects, LLVMGetOperand(pointer, 0));
        Value step = LLVMBuildMul(builder, LLVMGetOperand(pointer, 1),
                                  ir_i64(builder, address_step(pointer)), "");
        bounds.offset = LLVMBuildAdd(builder, bounds.offset, step, "");
        return bounds;
    }
    case LLVMAddrSpaceCast:
    case LLVMFreeze: return objects_bounds(objects, LLVMGetOperand(pointer, 0));
    case LLVMSelect: {
        Bounds if_true = objects_bounds(objects, LLVMGetOperand(pointer, 1));
        Bounds if_false = objects_bounds(objects, LLVMGetOperand(pointer, 2));
        return select_bounds(builder, LLVMGetOperand(pointer, 0), if_true, if_false);
    }
    default: return find_nearest(objects, builder, pointer);
    }
}

Bounds objects_bounds(Objects *objects, Value pointer) {
    Value loaded = ir_calls(pointer, LOCAL_ARGUMENT_ADDRESS) ? LLVMGetOperand(pointer, 0) : pointer;
    const KernelArgument *argument = argument_behind(loaded, objects->arguments, objects->kernel);
    const Bounds *known =
        g_hash_table_lookup(objects->known, argument ? (const void *)argument : pointer);
    if (known) return *known;
    /* The compiler's own memory. */
    if (LLVMIsAArgument(pointer) || ir_calls(pointer, GROUP_SCRATCH)) return objects->unknown;
    /* What is left of the constants is undefined, null or an address made up from a number. */
    if (LLVMIsConstant(pointer)) return objects->null;
    return remember(objects, pointer, derive(objects, pointer));
}
