/* Short names and small helpers over LLVM-C, shared by every pass. */
#pragma once

#include "compiler/ir/pool.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>
#include <stdint.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;
typedef struct LLVMOpaqueBuilder Builder;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, LLVMDisposeBuilder)

/* The address spaces of spir64, which stay in the code to the end. */
enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_CONSTANT, SPACE_LOCAL, SPACE_GENERIC };

/* The body of each of these loops may erase the element that it was given. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator. */
#define FOR_EACH(type, item, first, next)                                    \
    for (type item = (first), item##_after = item ? next(item) : NULL; item; \
         item = item##_after, item##_after = item ? next(item) : NULL)
/* NOLINTEND(bugprone-macro-parentheses) */
#define FOR_EACH_FUNCTION(function, module) \
    FOR_EACH(Value, function, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define FOR_EACH_VARIABLE(variable, module) \
    FOR_EACH(Value, variable, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define FOR_EACH_BLOCK(block, function) \
    FOR_EACH(Block, block, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define FOR_EACH_INSTRUCTION(instruction, block) \
    FOR_EACH(Value, instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define FOR_EACH_IN_FUNCTION(instruction, function) \
    FOR_EACH(Value, instruction, ir_first_instruction(function), ir_next_in_function)
#define FOR_EACH_USE(use, value) FOR_EACH(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)
#define FOR_EACH_PHI(phi, block) \
    FOR_EACH(Value, phi, LLVMIsAPHINode(LLVMGetFirstInstruction(block)), ir_next_phi)

Value ir_first_instruction(Value function);
Value ir_next_in_function(Value instruction);
Value ir_next_phi(Value phi);
Value ir_first_after_phis(Block block);

/* Asking, in inspect.c. */

/* The opcode of an instruction; 0 for any other value. */
LLVMOpcode ir_opcode(Value value);
const char *ir_name(Value value);
/* The name of the function that `value` calls; "" if it is no direct call. */
const char *ir_callee(Value value);
bool ir_calls(Value value, const char *name);
bool ir_calls_prefix(Value value, const char *prefix);
/* The operands, less a call's callee. */
unsigned ir_input_count(Value instruction);
unsigned ir_instruction_count(Value function);
/* A list that stays valid while blocks are split. */
GPtrArray *ir_instructions_with(Value function, LLVMOpcode opcode);
/* Adds `value` to the set, and what it is computed from, as far as `follows` accepts instructions.
 */
void ir_collect_sources(GHashTable *sources, Value value,
                        bool (*follows)(Value instruction, const void *data), const void *data);
unsigned ir_incoming_index(Value phi, Block from);
Value ir_incoming(Value phi, Block from);
/* Whether `value` is a constant integer of at most 64 bits, which is then sign-extended. */
bool ir_constant(Value value, int64_t *number);
/* The scalar that an instruction repeats in all lanes; NULL if it is no such instruction. */
Value ir_splatted(Value vector);
bool ir_is(Type type, LLVMTypeKind kind);
/* Whether the result or an input has a type of this kind. */
bool ir_touches(Value instruction, LLVMTypeKind kind);
bool ir_is_aggregate(Type type);
/* Whether it is i1 or a vector of that. */
bool ir_is_condition(Type type);
unsigned ir_member_count(Type aggregate);
Type ir_member_type(Type aggregate, unsigned index);
/* Whether the instruction computes a value from its operands and does nothing else. */
bool ir_is_pure(Value instruction);
/* Whether it is an integer division or remainder. */
bool ir_is_division(Value instruction);
/* The address of a load, a store or an atomic operation; NULL for anything else. */
Value ir_address(Value instruction);
unsigned ir_address_position(Value access);
Type ir_accessed_type(Value access);
/* What an instruction works on: the type that it accesses, compares or else yields. */
Type ir_data_type(Value instruction);
/* Whether a load or a store is neither atomic nor volatile. */
bool ir_is_plain_access(Value instruction);
unsigned ir_space(Value pointer);
/* The scope of an atomic operation that concerns only its work-group, by NVPTX's name for that. */
#define GROUP_SCOPE "block"
unsigned ir_scope(Value any, const char *name);
LLVMModuleRef ir_module(Value instruction);
/* In bytes: from one element of an array to the next, and without the padding. */
uint64_t ir_size(LLVMModuleRef module, Type type);
uint64_t ir_stored_size(LLVMModuleRef module, Type type);
/* Of a global variable, or of a stack variable with a constant length. */
uint64_t ir_variable_size(Value variable);
/* Which of its user's operands a use is. */
unsigned ir_use_position(LLVMUseRef use);

/* Building, in build.c. */

Builder *ir_builder_before(Value instruction);
Builder *ir_builder_at_end(Block block);
LLVMModuleRef ir_builder_module(Builder *builder);
Type ir_int_type(Builder *builder, unsigned bits);
Type ir_pointer_type(Builder *builder, unsigned space);
/* An integer or floating-point constant of the type of `like`, which may be a vector. */
Value ir_int_like(Value like, int64_t number);
Value ir_real_like(Value like, double number);
Value ir_i32(Builder *builder, int64_t number);
Value ir_i64(Builder *builder, int64_t number);
/* `element`, or a vector of it as long as `like` if that is a vector. */
Type ir_shaped_like(Type element, Type like);
Type ir_element_type(Type type);
/* 1 for what is no vector. */
unsigned ir_element_count(Type type);
static inline unsigned ir_length(Value value) { return ir_element_count(LLVMTypeOf(value)); }
Block ir_new_block(Builder *builder, const char *name);
/* A stack variable in the entry block of the function being built. */
Value ir_variable(Builder *builder, Type type);
Value ir_read(Builder *builder, Value variable);
/* An unnamed variable in constant memory. */
Value ir_add_constant(LLVMModuleRef module, Value contents);
/* From memory that never changes while the code runs. */
Value ir_load_invariant(Builder *builder, Type type, Value address, unsigned alignment);
Value ir_byte_offset(Builder *builder, Value pointer, Value bytes);
Value ir_splat(Builder *builder, Value scalar, unsigned lanes);
/* A negative index leaves its lane undefined. `second` may be NULL. */
Value ir_shuffle(Builder *builder, Value first, Value second, const int *indices, unsigned count);
/* `count` lanes from `first` on; those past the vector's end are undefined. */
Value ir_slice(Builder *builder, Value vector, unsigned first, unsigned count);
/* Joins a power-of-two number of vectors of one type. */
Value ir_concatenate(Builder *builder, const Value *vectors, unsigned count);
Value ir_call(Builder *builder, Value function, Value *arguments, unsigned count);
/* The type of a function that takes these arguments, at least one, and returns nothing. */
Type ir_procedure_type(const Value *arguments, unsigned count);
/* Calls such a function, which has no body, for a later pass to replace. */
Value ir_call_declared(Builder *builder, const char *name, Value *arguments, unsigned count);
/* Calls the overload of an intrinsic that has these types. */
Value ir_intrinsic(Builder *builder, const char *name, Type result, Value *arguments,
                   unsigned count);
#define IR_INTRINSIC(builder, name, result, ...)                \
    ir_intrinsic(builder, name, result, (Value[]){__VA_ARGS__}, \
                 sizeof((Value[]){__VA_ARGS__}) / sizeof(Value))
/* Inserts a copy of `instruction` that has other inputs. */
Value ir_copy(Builder *builder, Value instruction, const Value *inputs);

/* What the table has in a value's place, or else the value. */
Value ir_mapped(GHashTable *copies, Value value);
Value ir_copy_mapped(Builder *builder, Value instruction, GHashTable *copies);

/* Like ir_copy, for inputs and a result that have become vectors. The copy has no poison flags. */
Value ir_copy_as(Builder *builder, Value instruction, Value *inputs, Type type);

/* Loops over [first, end) in unsigned steps. The body is built between the two calls. */
typedef struct CountedLoop {
    Value index, step;
    Block head, exit;
} CountedLoop;
CountedLoop ir_begin_loop(Builder *builder, Value first, Value end, Value step);
void ir_end_loop(Builder *builder, CountedLoop loop);

/* Branches on `condition` and continues on its true side. Returns the block of its false side. */
Block ir_begin_if(Builder *builder, Value condition);
/* The same for a condition that seldom fails. */
Block ir_begin_likely(Builder *builder, Value condition);
/* Falls into `block` and continues there. */
void ir_continue_in(Builder *builder, Block block);

/* Two ways to the same results: the usual one, built first, and one for when a test fails. */
typedef struct Fork {
    Block rare, usual_end, rare_end;
} Fork;
Fork ir_begin_fork(Builder *builder, Value condition);
void ir_fork_rarely(Builder *builder, Fork *fork);
void ir_end_fork(Builder *builder, Fork *fork);
/* After the end: the result of whichever way was taken. */
Value ir_fork_result(Builder *builder, const Fork *fork, Value usual, Value rare);

/* Changing, in change.c. */

/* Moves `instruction` and what follows it to a new block, which is returned. The builder is left at
 * the end of the old block, which now lacks a terminator. */
Block ir_cut_before(Builder *builder, Value instruction);
void ir_move_before(Value instruction, Value place);
void ir_replace(Value instruction, Value replacement);
void ir_set_name(Value value, const char *name);
/* Moves the stack variables to the very top, and returns the instruction after them. */
Value ir_gather_variables(Value function);

/* Attributes and metadata, in annotate.c. */

unsigned ir_metadata_kind(Value instruction, const char *name);
/* NULL if the instruction has none of that name. */
Value ir_metadata(Value instruction, const char *name);
void ir_set_metadata(Value instruction, const char *name, LLVMMetadataRef node);
/* Appends "file:line:column: ", if the instruction is not NULL and has a position. */
void ir_append_position(GString *text, Value instruction);
bool ir_has_module_flag(LLVMModuleRef module, const char *name);
void ir_add_module_flag(LLVMModuleRef module, const char *name);
unsigned ir_attribute_kind(const char *name);
/* These two take a call as well. */
void ir_add_attribute(Value function, LLVMAttributeIndex index, const char *name, uint64_t value);
void ir_remove_attribute(Value function, LLVMAttributeIndex index, const char *name);
/* The value of a function's string attribute, or NULL. */
const char *ir_text_attribute(Value function, const char *name);
/* What a pointer parameter, counted from 0, passes by value; NULL for any other parameter. */
Type ir_by_value_type(Value function, unsigned parameter);
void ir_pass_by_value(Value function, unsigned parameter, Type type);
void ir_mark_unlikely_false(Value branch);
/* Has the next inlining replace all calls, and then delete the function. */
void ir_mark_for_inlining(Value function);
/* Declares that a function depends on its arguments alone, and has no effect. */
void ir_mark_pure(Value function);
