#pragma once

#include "compiler/ir/ir.h"

/* Like ir_copy, for inputs and a result that have become vectors. The copy has no poison flags. */
Value ir_copy_as(Builder *builder, Value instruction, Value *inputs, Type type);
