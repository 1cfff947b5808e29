/* Reads a requirement: conditions of the form [!]NAME [OPERATOR VALUE]. Everything that can be
 * checked without a device is checked here, so a slip is an error and never a silent "no". */
#include "query/internal.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define SEPARATORS ",;&\r\n"
#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" DIGITS

typedef struct Parser {
    const char *next;
    Condition *condition; /* The one being read. */
    char *complaint;      /* NULL after a failure means that memory ran out. */
} Parser;

/* Longer spellings come before their beginnings. */
static const struct {
    const char *spelling;
    Comparison comparison;
    bool negated;
} operators[] = {
    {">=", COMPARE_AT_LEAST, false}, {"=>", COMPARE_AT_LEAST, false},
    {"≥", COMPARE_AT_LEAST, false},  {"<=", COMPARE_AT_MOST, false},
    {"=<", COMPARE_AT_MOST, false},  {"≤", COMPARE_AT_MOST, false},
    {">", COMPARE_GREATER, false},   {"<", COMPARE_LESS, false},
    {"==", COMPARE_EQUAL, false},    {"=", COMPARE_EQUAL, false},
    {"!=", COMPARE_EQUAL, true},     {"~", COMPARE_CONTAINS, false},
    {"!~", COMPARE_CONTAINS, true},
};

static bool __attribute__((format(printf, 2, 3))) complain(Parser *parser, const char *format,
                                                           ...) {
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&parser->complaint, format, arguments) < 0) parser->complaint = NULL;
    va_end(arguments);
    return false;
}

static bool complain_of_name(Parser *parser, const char *name, const char *kind, const char *like) {
    return like ? complain(parser, "\"%s\" is not %s; did you mean %s?", name, kind, like)
                : complain(parser, "\"%s\" is not %s", name, kind);
}

static bool complain_of_operand(Parser *parser, const char *wanted) {
    return complain(parser, "in \"%s\", \"%s\" is not %s", parser->condition->shown.text,
                    parser->condition->operand, wanted);
}

static bool starts_with(const char *text, const char *prefix) {
    return after_prefix(text, prefix) != text;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcasecmp(word, *words) != 0) words++;
    return *words;
}

#define IS_ONE_OF(word, ...) is_among(word, (const char *[]){__VA_ARGS__, NULL})

/* What a suffix multiplies a number of this unit by, or 0 if it does not suit the unit. */
static cl_ulong scale_of(const char *suffix, SqUnit unit) {
    if (!*suffix) return 1;
    switch (unit) {
    case SQ_UNIT_MHZ: return IS_ONE_OF(suffix, "GHz") ? 1000 : IS_ONE_OF(suffix, "MHz");
    case SQ_UNIT_NS: return IS_ONE_OF(suffix, "ns");
    case SQ_UNIT_BITS: return IS_ONE_OF(suffix, "bit", "bits");
    case SQ_UNIT_BYTES:
        if (IS_ONE_OF(suffix, "B", "byte", "bytes")) return 1;
        break;
    default: break;
    }
    const char *prefixes = "KMGT", *prefix = strchr(prefixes, toupper((unsigned char)*suffix));
    bool suits = unit == SQ_UNIT_BYTES ? IS_ONE_OF(suffix + 1, "", "i", "B", "iB") : !suffix[1];
    return prefix && suits ? (cl_ulong)1024 << 10 * (prefix - prefixes) : 0;
}

/* Not by strtod, which follows the application's locale. */
static bool read_number(Parser *parser) {
    Condition *condition = parser->condition;
    const char *text = condition->operand;
    char *end;
    errno = 0;
    cl_ulong whole = strtoull(text, &end, starts_with(text, "0x") ? 16 : 10);
    double fraction = 0, place = 1;
    if (*end == '.')
        while (isdigit((unsigned char)*++end)) fraction += (*end - '0') * (place /= 10);
    cl_ulong scale = scale_of(end + strspn(end, BLANKS), condition->shown.property->unit);
    /* Without a multiplier, "4.096" is more likely to mean 4096 than a fraction of a count. */
    if (!isdigit((unsigned char)*text) || !scale || (place < 1 && scale == 1))
        return complain_of_operand(parser, "a whole number, or one with a unit that suits it");
    if (errno || __builtin_mul_overflow(whole, scale, &condition->number) ||
        __builtin_add_overflow(condition->number, (cl_ulong)(fraction * (double)scale + 0.5),
                               &condition->number))
        return complain_of_operand(parser, "a number that fits in 64 bits");
    return true;
}

static bool read_bool(Parser *parser) {
    const char *text = parser->condition->operand;
    parser->condition->number = IS_ONE_OF(text, "true", "yes", "1", "CL_TRUE");
    return parser->condition->number || IS_ONE_OF(text, "false", "no", "0", "CL_FALSE") ||
           complain_of_operand(parser, "true or false");
}

static bool is_version(const char *text) {
    size_t digits;
    while ((digits = strspn(text, DIGITS)) && text[digits] == '.') text += digits + 1;
    return digits && !text[digits];
}

static bool read_version(Parser *parser) {
    parser->condition->by_version = true;
    return is_version(parser->condition->operand) ||
           complain_of_operand(parser, "a version such as 1.2");
}

/* A constant by its whole name, or by last words that no other has: GPU for CL_DEVICE_TYPE_GPU. */
static const SqItem *find_constant(SqList constants, const char *name) {
    const SqItem *found = NULL;
    size_t length = strlen(name), matches = 0;
    for (const SqItem *item = constants.items; item < constants.items + constants.count; item++) {
        size_t whole = strlen(item->name);
        if (whole <= length || item->name[whole - length - 1] != '_' ||
            strcasecmp(item->name + whole - length, name) != 0)
            continue;
        found = item;
        matches++;
    }
    const SqItem *exact = sq_find_item(constants, name);
    return exact || matches != 1 ? exact : found;
}

static bool read_member(Parser *parser) {
    Condition *condition = parser->condition;
    SqList constants = condition->shown.property->constants;
    const SqItem *constant = constants.count ? find_constant(constants, condition->operand) : NULL;
    if (constants.count && !constant)
        return complain_of_name(parser, condition->operand, "one value of that property",
                                sq_suggest(constants, condition->operand));
    condition->shown.member = constant ? constant->name : condition->operand;
    condition->comparison = COMPARE_PRESENT;
    return true;
}

static bool read_operand(Parser *parser) {
    Condition *condition = parser->condition;
    const SqProperty *property = condition->shown.property;
    SqForm form = sq_form(property);
    bool equal = condition->comparison == COMPARE_EQUAL;
    bool contains = condition->comparison == COMPARE_CONTAINS;
    bool ordered = !equal && !contains;

    if (!contains &&
        (form == SQ_FORM_VERSION || condition->shown.member ||
         (property->unit == SQ_UNIT_VERSION && (ordered || is_version(condition->operand)))))
        return read_version(parser);
    switch (condition->shown.member ? SQ_FORM_VERSION : form) {
    case SQ_FORM_NUMBER:
    case SQ_FORM_NUMBERS:
        if (!contains) return read_number(parser);
        break;
    case SQ_FORM_BOOL:
        if (equal) return read_bool(parser);
        break;
    case SQ_FORM_TEXT:
        if (!ordered) return true;
        break;
    case SQ_FORM_ENUM:
    case SQ_FORM_FLAGS:
    case SQ_FORM_NAMES:
    case SQ_FORM_NAME_VERSIONS:
        if (equal) return read_member(parser);
        if (contains) return true;
        break;
    default: break;
    }
    return complain(parser, "in \"%s\", the operator does not suit that kind of value",
                    condition->shown.text);
}

static bool is_extension(const char *name) {
    static const char *const not_vendors[] = {"device", "platform", "driver", "kernel", "icdl"};
    const char *vendor = strchr(name, '_');
    if (!starts_with(name, "cl_") && !starts_with(name, "cles_")) return false;
    for (size_t i = 0; i < COUNT_OF(not_vendors); i++)
        if (starts_with(vendor + 1, not_vendors[i])) return false;
    /* A near miss such as CL_DEVCE_NAME is a property; no extension is that close to one. */
    return strchr(vendor + 1, '_') && !sq_suggest_property(name);
}

static bool resolve_name(Parser *parser, const char *name) {
    SqCondition *shown = &parser->condition->shown;
    bool bare = parser->condition->comparison == COMPARE_PRESENT;
    const SqItem *type = find_constant(PROPERTY(CL_DEVICE_TYPE)->constants, name);
    if ((shown->property = sq_property_by_name(name))) return true;

    shown->member = name;
    if (type && bare) {
        shown->property = PROPERTY(CL_DEVICE_TYPE);
        shown->member = type->name;
    } else if (starts_with(name, "__opencl_c_")) {
        shown->property = PROPERTY(CL_DEVICE_OPENCL_C_FEATURES);
    } else if (is_extension(name)) {
        shown->property =
            bare ? PROPERTY(CL_DEVICE_EXTENSIONS) : PROPERTY(CL_DEVICE_EXTENSIONS_WITH_VERSION);
    } else if (isdigit((unsigned char)*name)) {
        return complain(parser, "\"%s\" is not a condition; write numbers without commas", name);
    } else {
        const SqProperty *like = sq_suggest_property(name);
        return complain_of_name(parser, name, "a property or an extension",
                                like ? like->name : NULL);
    }
    return true;
}

typedef struct Span {
    const char *start, *end;
} Span;

static bool scan_operator(Parser *parser) {
    const char *next = parser->next + strspn(parser->next, BLANKS);
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (!starts_with(next, operators[i].spelling)) continue;
        parser->condition->comparison = operators[i].comparison;
        parser->condition->negated ^= operators[i].negated;
        parser->next = next + strlen(operators[i].spelling);
        return true;
    }
    return false;
}

/* Up to the next separator, unless it is in quotes. */
static bool scan_operand(Parser *parser, Span *operand) {
    const char *start = parser->next + strspn(parser->next, BLANKS), *end;
    if (*start == '"' || *start == '\'') {
        if (!(end = strchr(start + 1, *start)))
            return complain(parser, "the quote is not closed in %s", start);
        *operand = (Span){start + 1, end};
        parser->next = end + 1;
        return true;
    }
    end = start + strcspn(start, SEPARATORS);
    while (end > start && strchr(BLANKS, end[-1])) end--;
    *operand = (Span){start, end};
    parser->next = end;
    return end > start || complain(parser, "a value is missing after an operator");
}

static const char *keep(char **storage, Span span) {
    const char *text = *storage;
    *storage = (char *)mempcpy(*storage, span.start, span.end - span.start) + 1;
    return text;
}

static bool parse_condition(Parser *parser) {
    Condition *condition = parser->condition;
    const char *start = parser->next;
    condition->negated = *start == '!';
    if (condition->negated) parser->next += 1 + strspn(start + 1, BLANKS);

    Span name = {parser->next, parser->next + strspn(parser->next, NAME_CHARACTERS)};
    if (name.start == name.end && !isascii(*name.start))
        return complain(
            parser, "\"%s\" starts with a character that is not ASCII, such as a no-break space",
            name.start);
    if (name.start == name.end) return complain(parser, "expected a name at \"%s\"", start);
    parser->next = name.end;
    Span operand = {name.end, name.end};
    bool compares = scan_operator(parser);
    if (compares && !scan_operand(parser, &operand)) return false;

    char *storage = condition->storage = calloc(parser->next - start + 1, 3);
    if (!storage) return false;
    condition->shown.text = keep(&storage, (Span){start, parser->next});
    condition->operand = keep(&storage, operand);
    return resolve_name(parser, keep(&storage, name)) && (!compares || read_operand(parser));
}

static bool parse_conditions(Parser *parser, SqRequirement *requirement) {
    for (size_t room = 0; *(parser->next += strspn(parser->next, BLANKS SEPARATORS));) {
        if (requirement->count == room) {
            room = 2 * room + 4;
            Condition *grown = reallocarray(requirement->conditions, room, sizeof *grown);
            if (!grown) return false;
            requirement->conditions = grown;
        }
        parser->condition = &requirement->conditions[requirement->count++];
        *parser->condition = (Condition){0};
        if (!parse_condition(parser)) return false;
    }
    return true;
}

cl_int sq_requirement_parse(const char *text, SqRequirement **requirement, char **complaint) {
    const char *byte_order_mark = "\xEF\xBB\xBF";
    Parser parser = {.next =
                         text + (starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0)};
    SqRequirement *parsed = calloc(1, sizeof *parsed);
    if (parsed && parse_conditions(&parser, parsed)) {
        *requirement = parsed;
        return CL_SUCCESS;
    }
    sq_requirement_free(parsed);
    if (!parser.complaint) return CL_OUT_OF_HOST_MEMORY;
    if (complaint)
        *complaint = parser.complaint;
    else
        free(parser.complaint);
    return SQ_INVALID_REQUIREMENT;
}

void sq_requirement_free(SqRequirement *requirement) {
    if (!requirement) return;
    for (size_t i = 0; i < requirement->count; i++) free(requirement->conditions[i].storage);
    free(requirement->conditions);
    free(requirement);
}
