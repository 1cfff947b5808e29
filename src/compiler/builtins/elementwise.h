/* Makes the vector overload of a built-in that works element by element from its scalar overload.
 */
#pragma once

#include "compiler/ir/ir.h"

/* Declares the scalar overload beside the declaration `vector`, for the linker to define. */
void elementwise_declare_scalar(Value vector, const char *scalar_name);

/* Gives `vector` its body, once the scalar overload has one. */
void elementwise_define(Value vector, const char *scalar_name);
