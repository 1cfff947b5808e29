/* Merges accesses to adjacent elements, such as the components of a float4 or the steps of an
 * unrolled loop, into one access of an array. Each lane then moves a run of elements at once, and
 * shuffles take the place of several gathers. */
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/ir/address.h"
#include "compiler/ir/passes.h"
#include "compiler/shim.h"

/* How many memory accesses further a partner is looked for. */
enum { SEARCH_DISTANCE = 96 };

typedef struct Member {
    Value instruction;
    LinearAddress address;  /* Its root is NULL if it cannot be merged, or has been. */
    const Node *first_twin; /* The same for blocks that run together, whatever lies between. */
} Member;

typedef struct Group {
    Member *members[2 * MAX_COMPONENTS]; /* By element, with the leader's in the middle. */
    bool is_barred[2 * MAX_COMPONENTS];  /* An access that was passed touches this element. */
    int first, last;
    Member *leader;
    int64_t element_bytes;
} Group;

static bool gains_from_merging(const Shapes *shapes, Value access) {
    if (!ir_is_plain_access(access) || ir_is(ir_accessed_type(access), LLVMPointerTypeKind))
        return false;
    const Shape *address = shape_of(shapes, ir_address(access));
    if (address->spread != SPREAD_OFFSET) return address->spread == SPREAD_VARYING;
    int64_t size = ir_size(ir_module(access), ir_accessed_type(access));
    OffsetRange range = offsets_range(address->offsets, shapes->options.pack.lanes);
    return range.greatest - range.least >= size * shapes->options.pack.lanes;
}

static bool try_to_add(Group *group, Member *member, int longest) {
    Value leader = group->leader->instruction;
    if (!member->address.root || member->first_twin != group->leader->first_twin ||
        ir_opcode(member->instruction) != ir_opcode(leader) ||
        !address_same_terms(&member->address, &group->leader->address))
        return false;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(ir_module(leader));
    int64_t distance = member->address.constant - group->leader->address.constant;
    if ((int64_t)LLVMSizeOfTypeInBits(layout, ir_accessed_type(member->instruction)) !=
            8 * group->element_bytes ||
        distance % group->element_bytes)
        return false;
    int64_t place = MAX_COMPONENTS + distance / group->element_bytes;
    if (MAX(place, group->last) - MIN(place, group->first) >= longest || group->members[place] ||
        group->is_barred[place])
        return false;
    group->members[place] = member;
    group->first = MIN(place, group->first);
    group->last = MAX(place, group->last);
    return true;
}

/* Whether members that are still to be found may be moved past `other`. If it touches the same
 * run, as in `p->x += a; p->y += b`, those that it does not touch may. */
static bool pass(Group *group, const Member *other) {
    const Member *leader = group->leader;
    if (!ir_is_plain_access(other->instruction)) return false;
    if ((ir_opcode(leader->instruction) == LLVMLoad && ir_opcode(other->instruction) == LLVMLoad) ||
        alias_scopes_are_disjoint(leader->instruction, other->instruction))
        return true;
    if (!address_same_terms(&other->address, &leader->address)) return false;
    int64_t start = other->address.constant - leader->address.constant;
    int64_t size = ir_size(ir_module(other->instruction), ir_accessed_type(other->instruction));
    for (int place = 0; place < 2 * MAX_COMPONENTS; place++) {
        int64_t element = (place - MAX_COMPONENTS) * group->element_bytes;
        group->is_barred[place] |= start < element + group->element_bytes && element - size < start;
    }
    return true;
}

static void trim_to_leader_run(Group *group) {
    int first = MAX_COMPONENTS;
    int last = MAX_COMPONENTS;
    while (first > group->first && group->members[first - 1]) first--;
    while (last < group->last && group->members[last + 1]) last++;
    group->first = first;
    group->last = last;
}

/* The old accesses are only collected here, as the analysis still refers to them. */
static void merge(const Group *group, GPtrArray *replaced) {
    Value leader = group->leader->instruction;
    g_autoptr(Builder) builder = ir_builder_before(leader);
    Type element = ir_accessed_type(leader);
    Type type = LLVMArrayType2(element, group->last - group->first + 1);
    Value offset = ir_i64(builder, (group->first - MAX_COMPONENTS) * group->element_bytes);
    Value address =
        LLVMBuildInBoundsGEP2(builder, ir_int_type(builder, 8), ir_address(leader), &offset, 1, "");
    bool is_load = ir_opcode(leader) == LLVMLoad;
    Value run = is_load ? LLVMBuildLoad2(builder, type, address, "") : LLVMGetPoison(type);
    for (int place = group->first; place <= group->last; place++) {
        if (!group->members[place]) continue;
        Value member = group->members[place]->instruction;
        unsigned index = place - group->first;
        if (is_load)
            LLVMReplaceAllUsesWith(
                member, LLVMBuildBitCast(builder, LLVMBuildExtractValue(builder, run, index, ""),
                                         LLVMTypeOf(member), ""));
        else
            run = LLVMBuildInsertValue(
                builder, run, LLVMBuildBitCast(builder, LLVMGetOperand(member, 0), element, ""),
                index, "");
        group->members[place]->address.root = NULL;
        g_ptr_array_add(replaced, member);
    }
    Value merged = is_load ? run : LLVMBuildStore(builder, run, address);
    LLVMSetAlignment(merged, 1);
    alias_scopes_copy(merged, leader);
}

/* Loads move up to the first of their group, and stores down to the last. */
static void grow_group(const Kernel *kernel, GArray *members, int start, int direction,
                       GPtrArray *replaced) {
    Member *leader = &g_array_index(members, Member, start);
    if (!leader->address.root || (ir_opcode(leader->instruction) == LLVMLoad) != (direction > 0))
        return;
    Group group = {.first = MAX_COMPONENTS, .last = MAX_COMPONENTS, .leader = leader};
    group.element_bytes = ir_size(kernel->module, ir_accessed_type(leader->instruction));
    int longest = MIN(MIN(MAX_COMPONENTS, kernel->lanes),
                      kernel->target->register_bytes / group.element_bytes);
    if (!try_to_add(&group, leader, longest)) return;
    for (int i = start + direction;
         i >= 0 && i < (int)members->len && ABS(i - start) < SEARCH_DISTANCE; i += direction) {
        Member *other = &g_array_index(members, Member, i);
        if (!try_to_add(&group, other, longest) && !pass(&group, other)) break;
    }
    if (direction < 0) trim_to_leader_run(&group);
    if (group.first < group.last) merge(&group, replaced);
}

static GArray *find_members(const Shapes *shapes) {
    const Flow *flow = shapes->flow;
    GArray *members = g_array_new(false, false, sizeof(Member));
    const Node **first_twins = POOL_NEW(shapes->pool, const Node *, flow->count);
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *twin = flow_earlier_twin(flow, flow->nodes[i]);
        first_twins[i] = twin ? first_twins[twin->index] : flow->nodes[i];
        FOR_EACH_INSTRUCTION(instruction, flow->nodes[i]->block) {
            if (!shim_touches_memory(instruction)) continue;
            Member member = {.instruction = instruction, .first_twin = first_twins[i]};
            if (gains_from_merging(shapes, instruction))
                member.address = address_linearise(ir_address(instruction));
            g_array_append_val(members, member);
        }
    }
    return members;
}

static void group_in_direction(const Kernel *kernel, Value function, int direction) {
    g_autoptr(Shapes) shapes = shapes_of_register(kernel, function);
    g_autoptr(GPtrArray) replaced =
        g_ptr_array_new_with_free_func((GDestroyNotify)LLVMInstructionEraseFromParent);
    g_autoptr(GArray) members = find_members(shapes);
    for (unsigned i = 0; i < members->len; i++)
        grow_group(kernel, members, direction > 0 ? i : members->len - 1 - i, direction, replaced);
}

void accesses_group(const Kernel *kernel, Value function) {
    group_in_direction(kernel, function, 1);
    group_in_direction(kernel, function, -1);
    passes_run_on(function, "dce");
}
