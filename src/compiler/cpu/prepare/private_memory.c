/* Moves the private variables that did not become registers into item memory.
 *
 * Where every access to a variable is in sight, the work-items' copies are interleaved in granules,
 * so that one element of all lanes is one vector. Pointers into such a variable then hold only an
 * offset, the same in all lanes if the index is, and each access turns that into an address. */
#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/ir/address.h"

/* Keeps offset pointers from being null, and keeps their alignment. */
enum { OFFSET_BIAS = 1 << 16 };

typedef struct Survey {
    Value variable;
    GPtrArray *accesses;
    unsigned granule; /* The widest access. */
    bool is_hidden;   /* Some use is no plain access, or mixes it with other memory. */
} Survey;

static void note_origin(Value origin, void *data) {
    Survey *survey = data;
    survey->is_hidden |= origin != survey->variable;
}

static void note_access(Survey *survey, Value access) {
    Type type = ir_accessed_type(access);
    unsigned size = ir_size(ir_module(access), type);
    /* An access must not straddle two granules. */
    survey->is_hidden |= size & (size - 1) || LLVMGetAlignment(access) < size;
    survey->granule = MAX(survey->granule, size);
    g_ptr_array_add(survey->accesses, access);
}

static void survey_uses(Survey *survey) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pointers = g_ptr_array_new();
    g_ptr_array_add(pointers, survey->variable);
    for (unsigned i = 0; i < pointers->len && !survey->is_hidden; i++) {
        FOR_EACH_USE(use, pointers->pdata[i]) {
            Value user = LLVMGetUser(use);
            LLVMOpcode opcode = ir_opcode(user);
            bool merges = opcode == LLVMPHI || opcode == LLVMSelect;
            if (ir_address(user) && ir_use_position(use) == ir_address_position(user)) {
                note_access(survey, user);
            } else if (opcode == LLVMICmp) {
                for (unsigned side = 0; side < 2; side++)
                    address_visit_origins(LLVMGetOperand(user, side), note_origin, survey);
            } else if (!merges && opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast) {
                survey->is_hidden = true;
            } else if (g_hash_table_add(seen, user)) {
                if (merges) address_visit_origins(user, note_origin, survey);
                g_ptr_array_add(pointers, user);
            }
        }
    }
}

static Value parameter(Builder *builder, const Kernel *kernel, Parameter index, Type type) {
    return LLVMBuildZExt(builder, LLVMGetParam(kernel->item, index), type, "");
}

static Value own_start(Builder *builder, const Kernel *kernel, Value array, uint64_t unit) {
    Value item = parameter(builder, kernel, PARAMETER_ITEM, ir_int_type(builder, 64));
    Type element = LLVMArrayType2(ir_int_type(builder, 8), unit);
    return LLVMBuildInBoundsGEP2(builder, element, array, &item, 1, "");
}

static void redirect_access(const Kernel *kernel, Value access, Value start, unsigned granule,
                            Type offset_type) {
    g_autoptr(Builder) builder = ir_builder_before(access);
    Value offset = LLVMBuildPtrToInt(builder, ir_address(access), offset_type, "");
    offset = LLVMBuildSub(builder, offset, ir_int_like(offset, OFFSET_BIAS), "");
    Value within = LLVMConstNull(offset_type);
    if (LLVMGetAlignment(access) < granule)
        within = LLVMBuildAnd(builder, offset, ir_int_like(offset, granule - 1), "");
    Value granules =
        LLVMBuildNSWMul(builder, LLVMBuildSub(builder, offset, within, ""),
                        parameter(builder, kernel, PARAMETER_ITEM_COUNT, offset_type), "");
    Value bytes = LLVMBuildNSWAdd(builder, granules, within, "");
    LLVMSetOperand(access, ir_address_position(access),
                   LLVMBuildInBoundsGEP2(builder, ir_int_type(builder, 8), start, &bytes, 1, ""));
    LLVMSetAlignment(access, 1);
    /* Types no longer say anything about where an access lies. */
    ir_set_metadata(access, "tbaa", NULL);
}

static void place_variable(Kernel *kernel, Value variable, Builder *at_entry) {
    g_autoptr(GPtrArray) accesses = g_ptr_array_new();
    Survey survey = {.variable = variable, .accesses = accesses, .granule = 1};
    survey_uses(&survey);
    uint64_t unit = survey.is_hidden ? LLVMGetAlignment(variable) : survey.granule;
    uint64_t size = round_up(ir_variable_size(variable), unit);
    kernel->item_bytes = round_up(kernel->item_bytes, unit);
    Value array = item_memory_array(at_entry, kernel->item, item_memory_reserve(kernel, size));
    if (survey.is_hidden) {
        ir_replace(variable, own_start(at_entry, kernel, array, size));
        return;
    }
    Value start = own_start(at_entry, kernel, array, unit);
    bool is_small = size * 2 * MAX_WORK_GROUP_SIZE <= SMALL_LAUNCH_MAX_BYTES;
    for (unsigned i = 0; i < accesses->len; i++)
        redirect_access(kernel, accesses->pdata[i], start, unit,
                        ir_int_type(at_entry, is_small ? 32 : 64));
    ir_replace(variable, LLVMConstIntToPtr(ir_i64(at_entry, OFFSET_BIAS), LLVMTypeOf(variable)));
}

void private_memory_place(Kernel *kernel) {
    g_autoptr(GPtrArray) variables = ir_instructions_with(kernel->item, LLVMAlloca);
    g_autoptr(Builder) at_entry = ir_builder_before(ir_gather_variables(kernel->item));
    for (unsigned i = 0; i < variables->len; i++)
        place_variable(kernel, variables->pdata[i], at_entry);
    if (kernel->item_bytes * 2 * MAX_WORK_GROUP_SIZE > SMALL_LAUNCH_MAX_BYTES)
        kernel->small_objects = false;
}
