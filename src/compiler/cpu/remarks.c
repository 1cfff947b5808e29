#include "compiler/cpu/kernel.h"

#include <string.h>

void remark(const Kernel *kernel, Value instruction, const char *text) {
    if (!kernel->inspection || !kernel->inspection->remarks) return;
    g_autoptr(GString) line = g_string_new("");
    ir_append_position(line, instruction);
    g_string_append_printf(line, "%s\n", text);
    /* Unrolling and inlining repeat an instruction. */
    if (!strstr(kernel->inspection->remarks->str, line->str))
        g_string_append(kernel->inspection->remarks, line->str);
}
