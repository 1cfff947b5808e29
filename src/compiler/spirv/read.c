#include "compiler/spirv/read.h"

static const char refusal[] = "error: this build of Sorrel cannot read SPIR-V\n";

bool spirv_list_constants(Bytes il G_GNUC_UNUSED, GArray *constants G_GNUC_UNUSED, GString *log) {
    g_string_append(log, refusal);
    return false;
}

LLVMModuleRef spirv_read(LLVMContextRef context G_GNUC_UNUSED, Bytes il G_GNUC_UNUSED,
                         const GArray *constants G_GNUC_UNUSED, GString *log) {
    g_string_append(log, refusal);
    return NULL;
}
