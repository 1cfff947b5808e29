/* The passes that fit widened code to the processor. */
#pragma once

#include "compiler/cpu/kernel.h"

/* Whether an update will usually run without a locked instruction. */
bool atomics_seldom_lock(Value update);
void atomics_lower(Value function);

void divisions_lower(const Target *target, Value function);

/* Lowers the checks of a function that runs one work-item. */
void faults_lower(Value function);
/* Ends the block, given a check's operands. `lane` and `row` place the work-item in its pack. */
void faults_raise(Builder *builder, const Value *operands, Value lane, Value row);

/* For a target without mask registers. */
void wide_masks_carry(const Target *target, Value function);

uint64_t stack_size_of(LLVMMemoryBufferRef object);
