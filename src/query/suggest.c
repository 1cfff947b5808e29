/* Guesses what a mistyped name was meant to be. */
#include "query/internal.h"

#include <ctype.h>

enum { LONGEST_NAME = 127 }; /* Longer names get no suggestion. */

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Levenshtein's distance, without regard to letter case. */
static size_t edit_distance(const char *known, const char *typed) {
    size_t length = strlen(typed), row[LONGEST_NAME + 1];
    if (length > LONGEST_NAME) return SIZE_MAX;
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *known; known++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((unsigned char)*known) != tolower((unsigned char)typed[j - 1]);
            size_t best = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

/* How unlike two names are, or SIZE_MAX if they are too unlike for a suggestion. A slip of the
 * fingers counts for less than a part left out. */
static size_t unlikeness(const char *known, const char *typed) {
    size_t distance = edit_distance(known, typed);
    if (distance <= 1 + strlen(typed) / 6) return distance;
    return strlen(typed) >= 3 && strcasestr(known, typed) ? LONGEST_NAME + distance : SIZE_MAX;
}

const char *sq_suggest(SqList names, const char *name) {
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < names.count; i++) {
        size_t score = unlikeness(names.items[i].name, name);
        if (score >= least) continue;
        least = score;
        best = names.items[i].name;
    }
    return best;
}

static const char *stem(const char *name) {
    return after_prefix(after_prefix(name, "CL_"), "DEVICE_");
}

const SqProperty *sq_suggest_property(const char *name) {
    const SqProperty *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        const char *known = sq_properties[i].name;
        size_t score = smaller(unlikeness(known, name), unlikeness(stem(known), stem(name)));
        if (score >= least) continue;
        least = score;
        best = &sq_properties[i];
    }
    return best;
}
