/* What the library's files share. */
#pragma once

#include "query/sorrel-query.h"

#include <pthread.h>
#include <string.h>
#include <strings.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The rest of a name that starts so, in any letter case; or else all of it. */
static inline const char *after_prefix(const char *name, const char *prefix) {
    return strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

/* Properties are numbered in the order of their rows. */
enum {
#define SQ_ROW(scope, name, ...) ROW_##name,
#include "query/properties.def"
#undef SQ_ROW
    PROPERTY_COUNT
};

extern const SqProperty sq_properties[PROPERTY_COUNT];
#define PROPERTY(name) (&sq_properties[ROW_##name])

/* A cached answer. It owns every block that its value points to. */
typedef struct Answer {
    cl_int status;
    SqValue value;
    char *bytes; /* Followed by a NUL, whatever the driver wrote. */
    SqItem *items;
    char *names; /* Texts made from the bytes. */
} Answer;

struct SqObject {
    SqScope scope;
    SqObject *parent;
    cl_platform_id platform;
    cl_device_id device;

    pthread_mutex_t lock; /* Guards the rest, each part of which is set once. */
    bool listed;
    SqObject **children;
    size_t child_count;
    Answer *answers[PROPERTY_COUNT];
};

/* Asks the driver, and fills `bytes`, `value.bytes` and `value.size`. */
cl_int sq_ask(const SqObject *object, const SqProperty *property, Answer *answer);
/* Fills the rest of the value from the bytes. */
cl_int sq_decode(const SqProperty *property, Answer *answer);

/* The first item of that name, in any letter case, or NULL. */
const SqItem *sq_find_item(SqList list, const char *name);

typedef enum Comparison {
    COMPARE_PRESENT, /* True, not zero or not empty. */
    COMPARE_EQUAL,
    COMPARE_CONTAINS,
    COMPARE_LESS,
    COMPARE_AT_MOST,
    COMPARE_GREATER,
    COMPARE_AT_LEAST,
} Comparison;

typedef struct Condition {
    SqCondition shown;
    Comparison comparison;
    bool negated;
    bool by_version;     /* `operand` is a dotted version. */
    const char *operand; /* For texts and versions. */
    cl_ulong number;     /* For the rest. */
    char *storage;       /* Owns the texts above. */
} Condition;

struct SqRequirement {
    Condition *conditions;
    size_t count;
};
