/* The grammar of generated kernels. Whatever it derives terminates and is free of races and of
 * undefined behaviour. */
#pragma once

#include <stddef.h>

/* What a place in a kernel allows. */
enum {
    /* Values that differ along x or y alone, or in any way. With none, only uniform values. */
    BY_X = 1 << 0,
    BY_Y = 1 << 1,
    VARYING = 1 << 2,
    ANY_VALUE = BY_X | BY_Y | VARYING,

    BREAK = 1 << 3,
    CONTINUE = 1 << 4,
    LABELS = 1 << 5,
    JUMPS = BREAK | CONTINUE | LABELS,

    CONVERGENT = 1 << 6, /* The whole work-group gets here together. */
    NESTING = 1 << 7,    /* There is room for another level of statements, */
    OPERATORS = 1 << 8,  /* or of expressions. */

    /* These hold for a whole kernel. */
    GROUPS = 1 << 9,
    BARRIERS = 1 << 10,
    RETURNS = 1 << 11,
};

enum { MAX_ITEMS = 2048, MAX_OFFSET = 40, MAX_NESTING = 4, LABELS_PER_REGION = 3 };

/* In the text, $ and a letter stand for a symbol, and @ and a letter for an action of derive.c. */
typedef struct Rule {
    int weight;
    unsigned needs;
    const char *text;
} Rule;

typedef struct Symbol {
    const Rule *rules;    /* Ends with a weight of 0. */
    const char *simplest; /* What shrinking may put in its place, or NULL. */
} Symbol;

extern const Symbol symbols['z' + 1];

typedef struct Variable {
    const char *name, *declaration;
    const char *trace; /* How its last value reaches the output, or NULL. */
} Variable;

/* Ends with a NULL name. */
extern const Variable variables[];
