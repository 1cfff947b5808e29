/* Tests a device against a requirement. */
#include "query/internal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool relates(cl_ulong actual, Comparison comparison, cl_ulong wanted) {
    switch (comparison) {
    case COMPARE_LESS: return actual < wanted;
    case COMPARE_AT_MOST: return actual <= wanted;
    case COMPARE_GREATER: return actual > wanted;
    case COMPARE_AT_LEAST: return actual >= wanted;
    case COMPARE_PRESENT: return actual != 0;
    default: return actual == wanted;
    }
}

/* Takes one part off the front of a dotted version. Parts past its end are 0. */
static cl_ulong take_part(const char **version) {
    if (!strspn(*version, "0123456789")) return 0;
    char *end;
    cl_ulong part = strtoull(*version, &end, 10);
    *version = *end == '.' ? end + 1 : "";
    return part;
}

/* Compares the first number in the text, to as many parts as were typed: 3.1.2 is equal to 3.1. */
static bool version_relates(const char *text, const Condition *condition) {
    const char *actual = strpbrk(text, "0123456789"), *wanted = condition->operand;
    if (!actual) return false;
    cl_ulong actual_part, wanted_part;
    do {
        actual_part = take_part(&actual);
        wanted_part = take_part(&wanted);
    } while (actual_part == wanted_part && *wanted);
    return relates(actual_part, condition->comparison, wanted_part);
}

/* Tests one text, name or packed version. */
static bool item_satisfies(SqItem item, bool has_version, const Condition *condition) {
    char version[SQ_VERSION_TEXT_SIZE];
    if (condition->shown.member && strcasecmp(item.name, condition->shown.member) != 0)
        return false;
    if (condition->by_version)
        return version_relates(has_version ? sq_version_text(item.number, version) : item.name,
                               condition);
    if (condition->comparison == COMPARE_PRESENT) return *item.name;
    if (condition->comparison == COMPARE_CONTAINS) return strcasestr(item.name, condition->operand);
    return strcasecmp(item.name, condition->operand) == 0;
}

/* A bound must hold for every element, and an equality for any. */
static bool numbers_satisfy(SqList list, const Condition *condition) {
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += relates(list.items[i].number, condition->comparison, condition->number);
    return count && (count == list.count || condition->comparison <= COMPARE_EQUAL);
}

static bool satisfies(const SqValue *value, const Condition *condition) {
    SqForm form = sq_form(condition->shown.property);
    SqItem whole = {value->text, value->number};
    bool bare = condition->comparison == COMPARE_PRESENT && !condition->shown.member;
    switch (form) {
    case SQ_FORM_BOOL: return relates(value->number != 0, condition->comparison, condition->number);
    case SQ_FORM_NUMBER:
    case SQ_FORM_HANDLE: return relates(value->number, condition->comparison, condition->number);
    case SQ_FORM_NUMBERS: return numbers_satisfy(value->list, condition);
    case SQ_FORM_VERSION: return bare ? value->number : item_satisfies(whole, true, condition);
    case SQ_FORM_ENUM:
        return bare ? strcmp(value->text, "CL_NONE") != 0 : item_satisfies(whole, false, condition);
    case SQ_FORM_TEXT: return item_satisfies(whole, false, condition);
    default:
        for (size_t i = 0; i < value->list.count; i++)
            if (item_satisfies(value->list.items[i], form == SQ_FORM_NAME_VERSIONS, condition))
                return true;
        return false;
    }
}

const SqCondition *sq_unmet_with(const SqRequirement *requirement, SqLookup *lookup,
                                 void *context) {
    for (size_t i = 0; requirement && i < requirement->count; i++) {
        const Condition *condition = &requirement->conditions[i];
        const SqValue *value;
        if (lookup(context, condition->shown.property, &value) != CL_SUCCESS ||
            satisfies(value, condition) == condition->negated)
            return &condition->shown;
    }
    return NULL;
}

static cl_int ask_device(void *device, const SqProperty *property, const SqValue **value) {
    return sq_value(device, property, value);
}

const SqCondition *sq_unmet(const SqRequirement *requirement, SqObject *device) {
    return sq_unmet_with(requirement, ask_device, device);
}
