/* Memory falls into classes that cannot overlap: each variable, each local argument, and each
 * buffer that is `restrict` or was seen to be distinct. An access gets the scopes of the classes
 * that its address may come from, and is declared apart from all the others. Barriers get no scopes
 * and so still order everything, which `noalias` on a parameter would not allow. */
#include "compiler/ir/address.h"
#include "compiler/lower/lower.h"

#include <CL/cl.h>
#include <string.h>

typedef uint64_t Classes;

enum {
    CLASS_OWN,            /* Private variables, and whatever else the compiler lays out. */
    CLASS_SHARED_BUFFERS, /* Buffers that may overlap each other. */
    CLASS_READ_ONLY,
    CLASS_FIRST_FREE,
    CLASS_COUNT = 48,
};
#define UNKNOWN_CLASSES (~(Classes)0)

typedef struct Classifier {
    Value arguments;
    const KernelInfo *kernel;
    bool distinct_buffers;
    GHashTable *class_of_object;
    unsigned class_count;
    Classes found;
} Classifier;

/* Objects past the limit share the last class. */
static unsigned class_for(Classifier *classifier, void *object) {
    unsigned class = GPOINTER_TO_UINT(g_hash_table_lookup(classifier->class_of_object, object));
    if (class) return class;
    if (classifier->class_count < CLASS_COUNT) classifier->class_count++;
    class = classifier->class_count - 1;
    g_hash_table_insert(classifier->class_of_object, object, GUINT_TO_POINTER(class));
    return class;
}

static int class_of_origin(Classifier *classifier, Value origin) {
    if (LLVMIsAAllocaInst(origin)) return CLASS_OWN;
    if (ir_calls(origin, GROUP_SCRATCH)) return class_for(classifier, LLVMGetCalledValue(origin));
    if (LLVMIsAArgument(origin) || LLVMIsNull(origin)) return CLASS_READ_ONLY;
    if (LLVMIsAGlobalVariable(origin) && ir_space(origin) == SPACE_GLOBAL)
        return CLASS_SHARED_BUFFERS;
    if (LLVMIsAGlobalVariable(origin) || ir_calls(origin, LOCAL_ARGUMENT_ADDRESS))
        return ir_space(origin) == SPACE_LOCAL ? class_for(classifier, origin) : CLASS_READ_ONLY;
    KernelArgument *argument = argument_behind(origin, classifier->arguments, classifier->kernel);
    if (!argument) return -1;
    bool apart =
        classifier->distinct_buffers || argument->type_qualifiers & CL_KERNEL_ARG_TYPE_RESTRICT;
    return apart ? class_for(classifier, argument) : CLASS_SHARED_BUFFERS;
}

static void note_origin(Value origin, void *data) {
    Classifier *classifier = data;
    int class = class_of_origin(classifier, origin);
    classifier->found |= class < 0 ? UNKNOWN_CLASSES : (Classes)1 << class;
}

/* Scopes and their domain are identified by name, so they can be made again at any time. */
static LLVMMetadataRef scope_list(LLVMContextRef context, Classes classes) {
    LLVMMetadataRef domain_name = LLVMMDStringInContext2(context, "memory", strlen("memory"));
    LLVMMetadataRef domain = LLVMMDNodeInContext2(context, &domain_name, 1);
    LLVMMetadataRef scopes[CLASS_COUNT];
    unsigned count = 0;
    for (unsigned class = 0; class < CLASS_COUNT; class++) {
        if (!(classes >> class & 1)) continue;
        char name[sizeof "class99"];
        int length = g_snprintf(name, sizeof name, "class%u", class);
        LLVMMetadataRef scope[] = {LLVMMDStringInContext2(context, name, length), domain};
        scopes[count++] = LLVMMDNodeInContext2(context, scope, G_N_ELEMENTS(scope));
    }
    return LLVMMDNodeInContext2(context, scopes, count);
}

static void mark(Value access, Classes classes, Classes all) {
    LLVMContextRef context = LLVMGetValueContext(access);
    ir_set_metadata(access, "alias.scope", scope_list(context, classes));
    ir_set_metadata(access, "noalias", scope_list(context, all & ~classes));
}

/* One side's word is enough, and every classified access already declares itself apart from this.
 */
void alias_scopes_mark_own(Value access) { mark(access, 1 << CLASS_OWN, 0); }

bool lower_alias_scopes(Value root, Value arguments, const KernelInfo *kernel,
                        bool distinct_buffers) {
    g_autoptr(GHashTable) class_of_object = g_hash_table_new(NULL, NULL);
    Classifier classifier = {arguments,       kernel,           distinct_buffers,
                             class_of_object, CLASS_FIRST_FREE, 0};
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Classes));
    FOR_EACH_IN_FUNCTION(access, root) {
        if (!ir_address(access)) continue;
        classifier.found = 0;
        address_visit_origins(ir_address(access), note_origin, &classifier);
        g_array_append_val(found, classifier.found);
    }
    bool all_known = true;
    unsigned next = 0;
    FOR_EACH_IN_FUNCTION(access, root) {
        if (!ir_address(access)) continue;
        Classes classes = g_array_index(found, Classes, next++);
        if (classes == UNKNOWN_CLASSES)
            all_known = false;
        else if (classes)
            mark(access, classes, ((Classes)1 << classifier.class_count) - 1);
    }
    return all_known;
}

static bool list_has(Value list, Value scope) {
    for (int i = 0; i < LLVMGetNumOperands(list); i++)
        if (LLVMGetOperand(list, i) == scope) return true;
    return false;
}

static bool declares_apart(Value access, Value other) {
    Value apart = ir_metadata(access, "noalias");
    Value scopes = ir_metadata(other, "alias.scope");
    if (!apart || !scopes || !LLVMGetNumOperands(scopes)) return false;
    for (int i = 0; i < LLVMGetNumOperands(scopes); i++)
        if (!list_has(apart, LLVMGetOperand(scopes, i))) return false;
    return true;
}

bool alias_scopes_are_disjoint(Value a, Value b) {
    return declares_apart(a, b) || declares_apart(b, a);
}

void alias_scopes_copy(Value to, Value from) {
    static const char *const kinds[] = {"alias.scope", "noalias"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        LLVMSetMetadata(to, ir_metadata_kind(to, kinds[i]), ir_metadata(from, kinds[i]));
}
