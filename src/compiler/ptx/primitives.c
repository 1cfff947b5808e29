/* The work-item functions and the primitives are written in OpenCL C for a GPU, in builtins/ptx.
 * The answer to get_local_id or __sorrel_barrier is named __ptx_get_local_id or __ptx_barrier. */
#include "builtins/library.h"
#include "compiler/builtins/link.h"
#include "compiler/ptx/kernel.h"

bool primitives_redirect(LLVMModuleRef module) {
    bool found = false;
    static const char prefix[] = "__sorrel_";
    FOR_EACH_FUNCTION(function, module) {
        const char *name = ir_name(function);
        MangledName parts =
            mangled_name_split(g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name);
        g_autofree char *answer = g_strdup_printf("__ptx_%.*s", (int)parts.base_length, parts.base);
        if (!LLVMIsDeclaration(function) || !builtins_define(answer)) continue;
        ir_set_name(function, answer);
        found = true;
    }
    return found;
}
