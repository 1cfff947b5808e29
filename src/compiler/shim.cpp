#include "compiler/shim.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <cstring>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace {

class HostFile final : public vfs::File {
  public:
    HostFile(const Twine &path, const ShimFile &file)
        : text(file.text, file.size),
          state(path, sys::fs::UniqueID(file.device, file.inode), {}, 0, 0, file.size,
                file.is_directory ? sys::fs::file_type::directory_file
                                  : sys::fs::file_type::regular_file,
                sys::fs::all_read) {}

    ErrorOr<vfs::Status> status() override { return state; }
    ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine & /*name*/, int64_t /*size*/,
                                                     bool /*terminated*/,
                                                     bool /*changing*/) override {
        return MemoryBuffer::getMemBuffer(text, state.getName());
    }
    std::error_code close() override { return {}; }

  private:
    StringRef text;
    vfs::Status state;
};

class HostFileSystem final : public vfs::ProxyFileSystem {
  public:
    explicit HostFileSystem(ClangHost *owner)
        : ProxyFileSystem(vfs::getRealFileSystem()), host(owner) {}

    ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
        ShimFile file{};
        if (const int error = host->open(host, path.str().c_str(), &file))
            return std::error_code(error, std::generic_category());
        return std::make_unique<HostFile>(path, file);
    }
    ErrorOr<vfs::Status> status(const Twine &path) override {
        auto file = openFileForRead(path);
        if (!file) return file.getError();
        return (*file)->status();
    }
    bool exists(const Twine &path) override { return static_cast<bool>(status(path)); }

  private:
    ClangHost *host;
};

class HostLog final : public raw_ostream {
  public:
    explicit HostLog(ClangHost *owner) : raw_ostream(/*unbuffered=*/true), host(owner) {}

  private:
    void write_impl(const char *text, size_t size) override { host->log(host, text, size); }
    uint64_t current_pos() const override { return 0; }

    ClangHost *host;
};

/* Clang has one warning both for an unsupported extension and for one that needs no pragma. Only
 * the supported ones have a macro. */
class ExtensionPragmas final : public clang::PPCallbacks {
  public:
    explicit ExtensionPragmas(clang::DiagnosticsEngine &engine) : diagnostics(engine) {}

    void PragmaOpenCLExtension(clang::SourceLocation place, const clang::IdentifierInfo *name,
                               clang::SourceLocation state_place, unsigned /*state*/) override {
        if (!name->hasMacroDefinition()) return;
        diagnostics.pushMappings(place);
        diagnostics.setSeverityForGroup(clang::diag::Flavor::WarningOrError, "ignored-pragmas",
                                        clang::diag::Severity::Ignored, place);
        diagnostics.popMappings(state_place);
    }

  private:
    clang::DiagnosticsEngine &diagnostics;
};

class HostSteps final : public clang::PPCallbacks {
  public:
    explicit HostSteps(ClangHost *owner) : host(owner) {}

  private:
    void MacroExpands(const clang::Token & /*name*/, const clang::MacroDefinition & /*macro*/,
                      clang::SourceRange /*range*/,
                      const clang::MacroArgs * /*arguments*/) override {
        host->step(host);
    }

    ClangHost *host;
};

class HostAction final : public clang::EmitLLVMOnlyAction {
  public:
    HostAction(LLVMContext *context, ClangHost *owner) : EmitLLVMOnlyAction(context), host(owner) {}

  protected:
    void ExecuteAction() override {
        clang::Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
        preprocessor.addPPCallbacks(std::make_unique<HostSteps>(host));
        preprocessor.addPPCallbacks(
            std::make_unique<ExtensionPragmas>(preprocessor.getDiagnostics()));
        preprocessor.setTokenWatcher([this](const clang::Token &) { host->step(host); });
        preprocessor.setPreprocessToken(true);
        EmitLLVMOnlyAction::ExecuteAction();
    }

  private:
    ClangHost *host;
};

} // namespace

LLVMModuleRef shim_run_clang(LLVMContextRef context, const char *const *arguments, size_t count,
                             ClangHost *host) {
    HostLog log(host);
    clang::CompilerInstance compiler;
    clang::TextDiagnosticPrinter printer(log, compiler.getDiagnosticOpts());
    clang::DiagnosticsEngine argument_errors(clang::DiagnosticIDs::create(),
                                             compiler.getDiagnosticOpts(), &printer, false);
    host->rejected_arguments = !clang::CompilerInvocation::CreateFromArgs(
        compiler.getInvocation(), ArrayRef(arguments, count), argument_errors);
    if (host->rejected_arguments) return nullptr;

    compiler.setVirtualFileSystem(makeIntrusiveRefCnt<HostFileSystem>(host));
    compiler.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
    compiler.setVerboseOutputStream(log);
    HostAction action(unwrap(context), host);
    const bool compiled = compiler.ExecuteAction(action);
    host->used_clock = compiler.hasPreprocessor() && compiler.getPreprocessor().SawDateOrTime();
    return compiled ? wrap(action.takeModule().release()) : nullptr;
}

bool shim_materialize(LLVMValueRef function) {
    return !errorToBool(unwrap<Function>(function)->materialize());
}

bool shim_materialize_module(LLVMModuleRef module) {
    return !errorToBool(unwrap(module)->materializeAll());
}

void shim_delete_body(LLVMValueRef function) { unwrap<Function>(function)->deleteBody(); }

void shim_on_out_of_memory(void (*handler)(void *unused, const char *reason, bool diagnose)) {
    install_bad_alloc_error_handler(handler);
    install_out_of_memory_new_handler();
}

char *shim_demangle(const char *name) { return strdup(demangle(name).c_str()); }

bool shim_touches_memory(LLVMValueRef instruction) {
    const auto *unwrapped = unwrap<Instruction>(instruction);
    return unwrapped->mayReadOrWriteMemory() || unwrapped->mayHaveSideEffects();
}

void shim_set_type(LLVMValueRef value, LLVMTypeRef type) {
    unwrap(value)->mutateType(unwrap(type));
}

void shim_drop_poison_flags(LLVMValueRef instruction) {
    unwrap<Instruction>(instruction)->dropPoisonGeneratingAnnotations();
}

void shim_drop_fast_math_flags(LLVMValueRef instruction) {
    unwrap<Instruction>(instruction)->copyFastMathFlags(FastMathFlags());
}

LLVMBasicBlockRef shim_split_block(LLVMValueRef first) {
    auto *instruction = unwrap<Instruction>(first);
    return wrap(instruction->getParent()->splitBasicBlock(instruction));
}

LLVMValueRef shim_clone_function(LLVMValueRef function) {
    ValueToValueMapTy copies;
    return wrap(CloneFunction(unwrap<Function>(function), copies));
}

uint64_t shim_greatest_value(LLVMValueRef value) {
    const auto *instruction = dyn_cast<Instruction>(unwrap(value));
    if (instruction == nullptr) return UINT64_MAX;
    return computeKnownBits(instruction, instruction->getDataLayout())
        .getMaxValue()
        .getLimitedValue();
}

bool shim_is_irreducible(LLVMValueRef function) {
    auto *unwrapped = unwrap<Function>(function);
    const DominatorTree dominators(*unwrapped);
    ReversePostOrderTraversal<const Function *> order(unwrapped);
    return containsIrreducibleCFG<const BasicBlock *>(order, LoopInfo(dominators));
}

void shim_trip_counts(LLVMValueRef function, const LLVMBasicBlockRef *headers, unsigned *trips,
                      unsigned count) {
    Function &unwrapped = *unwrap<Function>(function);
    const TargetLibraryInfoImpl libraries(unwrapped.getParent()->getTargetTriple());
    TargetLibraryInfo library(libraries);
    AssumptionCache assumptions(unwrapped);
    DominatorTree dominators(unwrapped);
    LoopInfo loops(dominators);
    ScalarEvolution evolution(unwrapped, library, assumptions, dominators, loops);
    for (unsigned i = 0; i < count; i++) {
        const Loop *loop = loops.getLoopFor(unwrap(headers[i]));
        SmallVector<BasicBlock *> exits;
        loop->getExitingBlocks(exits);
        trips[i] = 0;
        for (const BasicBlock *exit : exits)
            if (!trips[i]) trips[i] = evolution.getSmallConstantTripCount(loop, exit);
    }
}

void shim_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    SplitEdge(unwrap(from), unwrap(to));
}

void shim_expand_constant_users(LLVMValueRef constant) {
    convertUsersOfConstantsToInstructions({unwrap<Constant>(constant)});
}

void shim_lower_atomic(LLVMValueRef instruction) {
    if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(unwrap(instruction)))
        lowerAtomicCmpXchgInst(exchange);
    else
        lowerAtomicRMWInst(unwrap<AtomicRMWInst>(instruction));
}

void shim_set_own_memory_only(LLVMValueRef function) {
    unwrap<Function>(function)->setOnlyAccessesInaccessibleMemory();
}

LLVMDbgRecordRef shim_first_debug_record(LLVMValueRef instruction) {
    return unwrap<Instruction>(instruction)->hasDbgRecords() ? LLVMGetFirstDbgRecord(instruction)
                                                             : nullptr;
}

void shim_drop_debug_records(LLVMValueRef instruction) {
    unwrap<Instruction>(instruction)->dropDbgRecords();
}

LLVMMetadataRef shim_debug_variable(LLVMValueRef global) {
    SmallVector<DIGlobalVariableExpression *> expressions;
    unwrap<GlobalVariable>(global)->getDebugInfo(expressions);
    return expressions.empty() ? nullptr : wrap(expressions.front()->getVariable());
}

void shim_emit_stack_sizes(LLVMTargetMachineRef machine) {
    reinterpret_cast<TargetMachine *>(machine)->Options.EmitStackSizeSection = true;
}

LLVMValueRef shim_call_intrinsic(LLVMBuilderRef builder, unsigned id, LLVMTypeRef result,
                                 LLVMValueRef *arguments, unsigned count) {
    return wrap(unwrap(builder)->CreateIntrinsic(unwrap(result), id, {unwrap(arguments), count}));
}

bool shim_intrinsic_is_elementwise(unsigned id) { return isTriviallyScalarizable(id, nullptr); }

bool shim_intrinsic_operand_is_scalar(unsigned id, unsigned operand) {
    return isVectorIntrinsicWithScalarOpAtArg(id, operand, nullptr);
}

void shim_set_preemptible(LLVMValueRef global) { unwrap<GlobalValue>(global)->setDSOLocal(false); }
