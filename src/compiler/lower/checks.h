/* Checked mode, for any target.
 *
 * A check is a call that does not return if its condition is false. Being no branch, it leaves the
 * control flow, and so the vectoriser's view of the kernel, as it was. The target lowers it. */
#pragma once

#include "abi/check.h"
#include "compiler/lower/lower.h"

#define CHECK "sorrel.check"

/* After the condition they are the first parameters of a FaultHandler. */
typedef enum CheckOperand {
    CHECK_CONDITION,
    CHECK_SITE,
    CHECK_OBJECT,
    CHECK_OFFSET,
    CHECK_SIZE,
    CHECK_OPERAND_COUNT,
} CheckOperand;

/* Before inlining. LLVM would drop an access whose index it can see to be out of bounds, so this
 * hides the arrays from it until lower_checks. */
void lower_checks_prepare(LLVMModuleRef module);

/* Puts a check before each access. `is_confined` says that the kernel can reach no memory but its
 * arguments and variables. */
void lower_checks(Value root, Value arguments, const KernelInfo *kernel, bool is_confined);

/* Moves checks up within their blocks, so that they do not part accesses which could be merged. */
void lower_checks_gather(Value function);

/* Checks that the work-item has come to `barrier` with the rest of its group. */
void check_arrival(Builder *builder, Value has_arrived, Value barrier);

/* bounds.c: follows each pointer back to the object that it was derived from. */

/* All have 64 bits. The offset is the pointer's, and `object` is a position in the names. */
typedef struct Bounds {
    Value object, offset, size, writable_size;
} Bounds;

typedef struct Objects Objects;
/* `root` must have been through lower_spellings. */
Objects *objects_new(Value root, Value arguments, const KernelInfo *kernel, bool is_confined);
void objects_free(Objects *objects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Objects, objects_free)

/* As CheckSite has them. */
const GString *objects_names(const Objects *objects);
/* Adds the instructions that compute them. */
Bounds objects_bounds(Objects *objects, Value pointer);
