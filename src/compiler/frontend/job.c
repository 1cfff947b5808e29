#include "compiler/frontend/job.h"

#include "compiler/ir/ir.h"

static void log_llvm_error(LLVMDiagnosticInfoRef diagnostic, void *job) {
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
    char *text = LLVMGetDiagInfoDescription(diagnostic);
    job_error(job, "%s", text);
    LLVMDisposeMessage(text);
}

Job *job_new(void) {
    Job *job = g_new0(Job, 1);
    job->context = LLVMContextCreate();
    job->log = g_string_new(NULL);
    LLVMContextSetDiagnosticHandler(job->context, log_llvm_error, job);
    return job;
}

void job_free(Job *job) {
    LLVMContextDispose(job->context);
    g_string_free(job->log, TRUE);
    free(job->result.data);
    free(job->files.data);
    g_free(job);
}

bool job_error_at(Job *job, LLVMValueRef instruction, const char *format, ...) {
    ir_append_position(job->log, instruction);
    g_string_append(job->log, "error: ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(job->log, format, arguments);
    va_end(arguments);
    g_string_append_c(job->log, '\n');
    job->status = REPLY_FAILED;
    return false;
}
