/* Makes whole SPIR-V modules from the few lines of assembly that a test is about.
 *
 * The text may use the capabilities, types and built-in variables of `preamble` in assemble.c, and
 * constants written in place: u8(1), u64(-1), f32(0.5), u32x4(1,2,3,4). A line that starts with '@'
 * goes to the section that it names: @mode, @note (names and decorations), @global or @function.
 * The others are the further parameters and the body of `kernel void test(global uchar *out)`, in
 * which %id is the work-item's.
 *
 * A line of the form `%result = Op %type ... ; = EXPECTED` is a check: each work-item stores its
 * result and the expected value, another id or a constant, side by side in `out`. */
#pragma once

#include "support/fixture.h"

enum { SLOT_BYTES = 128, WORK_ITEMS = 32 };

/* Appends the text of each check to `checks`, which may be NULL. */
GBytes *assemble(const char *text, GPtrArray *checks);
