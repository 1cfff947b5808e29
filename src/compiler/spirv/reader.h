/* What the files of the SPIR-V reader share.
 *
 * The module is parsed into an array of instructions, which are then translated in order. Each
 * opcode has a Rule in the file of its subject, and its result is kept in the instruction. What may
 * be used before it is defined (functions, labels, pointer types) is translated at its first use.
 *
 * The reader trusts what SPIRV-Tools' validator checks. On any other fault it calls spirv_fail,
 * which jumps out, so memory that must outlive a call that can fail comes from the pool. */
#pragma once

#include "compiler/ir/portable.h"
#include "compiler/spirv/read.h"

#include <setjmp.h>

typedef struct Rule Rule;

typedef enum ExtendedSet { SET_OTHER, SET_OPENCL, SET_WITHOUT_EFFECT } ExtendedSet;

typedef struct Instruction {
    SpvOp opcode;
    uint32_t type_id, id;     /* 0 if it has none. */
    const uint32_t *operands; /* The words after those. */
    unsigned count;
    ExtendedSet set; /* Of an OpExtInst. */
    const Rule *rule;

    const char *name;            /* From OpName. */
    GSList *decorations, *modes; /* Its OpDecorate and OpExecutionMode instructions. */

    Type type;   /* What a type declaration declares. */
    Value value; /* Its result. */
    Value owner; /* The function that `value` is good for, if each needs its own. */
    Block exit;  /* Of a label: the last of the blocks that its instructions became. */
} Instruction;

typedef struct Translation {
    GString *log;
    jmp_buf failure;
    Pool *pool;

    Instruction *first, *end;
    Instruction **by_id;
    uint32_t bound;
    const Instruction *current;
    const GArray *constants; /* The application's values, as SpecConstant. */

    LLVMContextRef context;
    LLVMModuleRef module;
    Builder *builder;
    Value function;
    Block prologue; /* Holds the function's variables, and runs before its first label. */
    Instruction *label;
    GPtrArray *phis; /* Of the function; they get their inputs at its end. */
} Translation;

/* Rules leave out the members that they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
struct Rule {
    SpvOp opcode;
    Value (*translate)(Translation *t, Instruction *in); /* NULL if there is nothing to do. */
    int code;                                            /* These two are the translator's own. */
    const char *name;
};

/* Each ends with a rule for opcode 0. */
extern const Rule spirv_arithmetic_rules[], spirv_atomic_rules[], spirv_composite_rules[],
    spirv_constant_rules[], spirv_conversion_rules[], spirv_extended_rules[], spirv_flow_rules[],
    spirv_group_rules[], spirv_image_rules[], spirv_memory_rules[], spirv_type_rules[],
    spirv_variable_rules[];

/* parse.c */

/* Checks the module and fills in the instructions, with their names and decorations. */
void spirv_parse(Translation *t, Bytes il);
G_GNUC_PRINTF(2, 3) _Noreturn void spirv_fail(Translation *t, const char *format, ...);

/* instructions.c */

Instruction *spirv_definition(Translation *t, uint32_t id);
/* The words after the decoration's kind, or NULL. */
const uint32_t *spirv_decoration(const Instruction *in, SpvDecoration kind);
bool spirv_has_attribute(const Instruction *parameter, SpvFunctionParameterAttribute attribute);
/* The word after the literal string that starts at `words`. */
const uint32_t *spirv_after_string(const uint32_t *words);
/* The parameter after `in`, which is a function or one of its parameters. NULL after the last. */
Instruction *spirv_next_parameter(Instruction *in);

/* read.c */

/* Text that lasts as long as the translation. */
G_GNUC_PRINTF(2, 3) const char *spirv_print(Translation *t, const char *format, ...);
/* Finds the instruction's rule and applies it. */
Value spirv_translate(Translation *t, Instruction *in);
Value spirv_value(Translation *t, uint32_t id);
Type spirv_type(Translation *t, uint32_t id);

static inline Value operand(Translation *t, const Instruction *in, unsigned index) {
    if (index >= in->count) spirv_fail(t, "an operand is missing");
    return spirv_value(t, in->operands[index]);
}

static inline Type result_type(Translation *t, const Instruction *in) {
    return spirv_type(t, in->type_id);
}

/* The declaration of an operand's type. */
static inline Instruction *operand_type(Translation *t, const Instruction *in, unsigned index) {
    return spirv_definition(t, spirv_definition(t, in->operands[index])->type_id);
}

/* types.c */

Type spirv_pointee(Translation *t, const Instruction *pointer_type);
/* The name in OpenCL C of a scalar or vector type. */
const char *spirv_type_name(Translation *t, Type type, bool is_signed);

/* constants.c */

/* A number of one or two words. */
uint64_t spirv_literal(const uint32_t *words, unsigned count);
/* The value of an integer that must be known by now. */
uint64_t spirv_known_integer(Translation *t, uint32_t id);
/* The size that clSetProgramSpecializationConstant expects for it. */
uint32_t spirv_constant_size(Translation *t, const Instruction *in);

/* composites.c */

Value spirv_construct(Translation *t, Instruction *in);
Value spirv_component(Translation *t, Value vector, unsigned index);
/* Cuts or pads a vector or scalar to `width` components. */
Value spirv_resize(Translation *t, Value value, unsigned width);

/* memory.c */

/* Stores a value. An `alignment` of 0 means its type's. */
Value spirv_store(Translation *t, Value value, Value pointer, unsigned alignment);

/* linkage.c */

/* The name under which a function or variable is linked, and its linkage. */
const char *spirv_symbol(Translation *t, const Instruction *in, LLVMLinkage *linkage);
bool spirv_is_imported(const Instruction *in);
/* Finds or declares a function by name. */
Value spirv_import(Translation *t, const char *name, Type type);
/* Adds the function without its body. */
Value spirv_declare(Translation *t, Instruction *function);
/* Makes the parameters of `value` stand for those of `function`, and gives them its attributes. */
void spirv_describe_parameters(Translation *t, Instruction *function, Value value);

/* variables.c */

/* Of a variable, or of a parameter that is passed by value. */
unsigned spirv_alignment(Translation *t, const Instruction *in, Type type);

/* kernels.c */

void spirv_add_kernels(Translation *t);

/* call.c: calls of OpenCL C's built-in functions. */

typedef struct Argument {
    Value value;
    bool is_unsigned; /* The value, or what it points to. */
    Type pointee;
    bool points_to_const;
} Argument;

#define SIGNED(of) ((Argument){.value = (of)})
#define UNSIGNED(of) ((Argument){.value = (of), .is_unsigned = true})

/* An operand as an argument. `kind` is 's' for signed, 'u' for unsigned or 'k' for a pointer to
 * const. */
Argument spirv_argument(Translation *t, const Instruction *in, unsigned index, char kind);
/* Booleans pass and return as ints, as they do in OpenCL C. */
Value spirv_call(Translation *t, const char *name, Type result, const Argument *arguments,
                 unsigned count);
#define SPIRV_CALL(t, name, result, ...)                   \
    spirv_call(t, name, result, (Argument[]){__VA_ARGS__}, \
               sizeof((Argument[]){__VA_ARGS__}) / sizeof(Argument))
/* Calls a function by its exact name. */
Value spirv_call_symbol(Translation *t, const char *symbol, Type result, Value *values,
                        unsigned count);

/* groups.c */

/* "work_group" or "sub_group", by the scope in the first operand. */
const char *spirv_group_name(Translation *t, const Instruction *in);

/* conversions.c */

/* "_rte" and so on. */
const char *spirv_rounding_suffix(SpvFPRoundingMode mode);
