#include "derive.h"

#include "grammar.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_OPERATOR_DEPTH = 3, MAX_TOP_STATEMENTS = 8 };

/* Labels may stand anywhere in a region, and any goto in it may jump to any of them. */
typedef struct Region {
    int first_label, placed;
    size_t start;
} Region;

typedef struct Place {
    unsigned allows;
    int nesting, operator_depth;
    Region *region;
} Place;

typedef struct Derivation {
    GRand *random;
    GString *text;
    GByteArray *edits;
    unsigned nodes;
    int labels;
} Derivation;

static int below(Derivation *state, int limit) { return g_rand_int_range(state->random, 0, limit); }

static void allow_values(Place *place, unsigned values) {
    place->allows = (place->allows & ~ANY_VALUE) | values;
}

static void choose_values(Derivation *state, Place *place) {
    const unsigned choices[] = {0, BY_X, BY_Y, BY_X | BY_Y, ANY_VALUE, ANY_VALUE, ANY_VALUE};
    allow_values(place, choices[below(state, G_N_ELEMENTS(choices))]);
}

/* A convergent statement keeps to uniform conditions. Nothing may jump out of one that is not into
 * code that is. */
static void enter_control(Derivation *state, Place *place) {
    bool convergent = place->allows & CONVERGENT;
    if (convergent && below(state, 4) < (place->allows & BARRIERS ? 2 : 1)) {
        allow_values(place, 0);
        return;
    }
    if (convergent) place->allows &= ~(CONVERGENT | JUMPS);
    choose_values(state, place);
}

static void place_missing_labels(Derivation *state, const Region *region) {
    for (int label = region->first_label; label < region->first_label + LABELS_PER_REGION;
         label++) {
        g_autofree char *use = g_strdup_printf("goto label%d;", label);
        g_autofree char *definition = g_strdup_printf("label%d:;\n", label);
        const char *text = state->text->str + region->start;
        if (strstr(text, use) && !strstr(text, definition))
            g_string_append(state->text, definition);
    }
}

/* An action writes some text, or changes the place for the rest of its rule. */
static void act(Derivation *state, char action, Place *place, Region *new_region) {
    bool convergent = place->allows & CONVERGENT;
    Region *region = place->region;
    switch (action) {
    case 'u': allow_values(place, 0); break;
    case 'v': choose_values(state, place); break;
    case 'j': allow_values(place, convergent ? 0 : ANY_VALUE); break;
    case 'c': enter_control(state, place); break;
    case 'l': place->allows |= BREAK | CONTINUE; break;
    case 'b': place->allows &= ~LABELS; break;
    case 's': place->allows |= BREAK; break;
    case 'r': g_string_append_printf(state->text, "%u", g_rand_int(state->random)); break;
    /* Convergent loops count in k0 to k3 and others in c0 to c3, by their depth. */
    case 'n': g_string_append_printf(state->text, "%c%d", "ck"[convergent], place->nesting); break;
    case 'd':
        g_string_append_printf(state->text, "%d", below(state, MAX(place->nesting, 1)));
        break;
    case 'f': g_string_append(state->text, convergent ? "common_fuel" : "fuel"); break;
    case 'R':
        *new_region = (Region){.first_label = state->labels, .start = state->text->len};
        state->labels += LABELS_PER_REGION;
        place->region = new_region;
        place->allows |= LABELS;
        break;
    case 'g':
        g_string_append_printf(state->text, "label%d",
                               region->first_label + below(state, LABELS_PER_REGION));
        break;
    case 'p':
        if (region->placed == LABELS_PER_REGION) break;
        g_string_append_printf(state->text, "label%d:;\n", region->first_label + region->placed++);
        break;
    case 'E': place_missing_labels(state, region); break;
    default: g_assert_not_reached();
    }
}

static const Rule *choose_rule(Derivation *state, const Rule *rules, const Place *place) {
    unsigned allows = place->allows | (place->nesting < MAX_NESTING ? NESTING : 0) |
                      (place->operator_depth < MAX_OPERATOR_DEPTH ? OPERATORS : 0);
    const Rule *chosen = NULL;
    int total = 0;
    for (const Rule *rule = rules; rule->weight; rule++) {
        if (rule->needs & ~allows) continue;
        total += rule->weight;
        if (below(state, total) < rule->weight) chosen = rule;
    }
    return chosen;
}

static int next_edit(Derivation *state) {
    if (state->nodes == state->edits->len)
        g_byte_array_append(state->edits, &(guint8){EDIT_NONE}, 1);
    return state->edits->data[state->nodes++];
}

static void replace_from(Derivation *state, size_t start, const char *text) {
    g_string_append(g_string_truncate(state->text, start), text);
}

/* A part can replace the whole if it is of the same kind and jumps nowhere. */
static bool can_stand_for(char whole, char part, const char *text) {
    return (part == whole || (whole == 's' && part == 'b')) &&
           !g_regex_match_simple("break|continue|goto", text, 0, 0);
}

static void derive(Derivation *state, char name, Place place) {
    const Symbol *symbol = &symbols[(int)name];
    int edit = symbol->simplest ? next_edit(state) : EDIT_NONE, next_part = EDIT_FIRST_PART;
    if (name == 'b') {
        place.nesting++;
        allow_values(&place, ANY_VALUE);
    }
    const Rule *rule = choose_rule(state, symbol->rules, &place);
    if (rule->needs & OPERATORS) place.operator_depth++;

    size_t start = state->text->len;
    g_autofree char *replacement = edit == EDIT_SIMPLEST ? g_strdup(symbol->simplest) : NULL;
    Region region;
    for (const char *c = rule->text; *c; c++) {
        size_t part = state->text->len;
        if (*c == '@') {
            act(state, *++c, &place, &region);
        } else if (*c == '$') {
            derive(state, *++c, place);
            const char *text = state->text->str + part;
            if (edit < next_part || !can_stand_for(name, *c, text)) continue;
            if (edit == next_part++) replacement = g_strdup(text);
        } else {
            g_string_append_c(state->text, *c);
        }
    }
    if (replacement) replace_from(state, start, replacement);
}

/* Declares the variables that the body uses, and sends their last values to the output. */
static void add_variables(Derivation *state) {
    g_autofree char *body = g_strdup(state->text->str);
    g_autoptr(GString) declarations = g_string_new("");
    for (const Variable *variable = variables; variable->name; variable++) {
        g_autofree char *word = g_strdup_printf("\\b%s\\b", variable->name);
        bool traced = next_edit(state) == EDIT_NONE && variable->trace;
        if (!g_regex_match_simple(word, body, 0, 0)) continue;
        g_string_append_printf(declarations, "%s\n", variable->declaration);
        if (traced)
            g_string_append_printf(state->text, "out[ID] = fold(out[ID], %s);\n", variable->trace);
    }
    g_string_prepend(state->text, declarations->str);
}

static void append_sizes(GString *text, const char *key, const int *sizes, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++)
        g_string_append_printf(text, "%s%d", axis ? "x" : key, sizes[axis]);
}

static void append_launch(Derivation *state, GString *text, bool groups) {
    int dimensions = 1 + below(state, 5) / 2, room = MAX_ITEMS >> below(state, 4), global[3],
        local[3], offset[3];
    for (int axis = 0; axis < dimensions; axis++) {
        int most = axis == dimensions - 1 ? room : MAX(room / 2 / dimensions, 1);
        int wanted = below(state, 2) ? 1 << below(state, 9) : 1 + below(state, 70);
        local[axis] = MIN(wanted, most);
        global[axis] = below(state, 3) ? local[axis] * (1 + below(state, most / local[axis]))
                                       : 1 + below(state, most);
        offset[axis] = below(state, MAX_OFFSET);
        room /= MAX(global[axis], local[axis]);
    }
    append_sizes(text, "//! global=", global, dimensions);
    if (groups) append_sizes(text, " local=", local, dimensions);
    if (below(state, 4) == 0) append_sizes(text, " offset=", offset, dimensions);
}

static void append_indented(GString *text, const char *body) {
    g_auto(GStrv) lines = g_strsplit(body, "\n", 0);
    int depth = 1;
    for (char **line = lines; *line && **line; line++) {
        depth -= **line == '}';
        g_string_append_printf(text, "%*s%s\n", 4 * depth, "", *line);
        depth += g_str_has_suffix(*line, "{");
    }
}

char *derive_case(guint32 seed, GByteArray *edits) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) body = g_string_new("");
    Derivation state = {.random = random, .text = body, .edits = edits};

    const unsigned kinds[] = {0,
                              RETURNS,
                              GROUPS | RETURNS,
                              GROUPS | BARRIERS,
                              GROUPS | BARRIERS,
                              GROUPS | BARRIERS | RETURNS};
    Place top = {.allows = kinds[below(&state, G_N_ELEMENTS(kinds))] | CONVERGENT | ANY_VALUE};
    GString *text = g_string_new("");
    append_launch(&state, text, top.allows & GROUPS);
    static const char statements[] = "ssssssszW";
    char statement = statements[below(&state, sizeof statements - 1)];
    for (int i = below(&state, MAX_TOP_STATEMENTS); i >= 0; i--) derive(&state, statement, top);
    add_variables(&state);

    g_string_append_printf(
        text, "\nkernel void seed_%u(global uint *out, global const uint *in, int n) {\n", seed);
    append_indented(text, body->str);
    return g_string_free(g_string_append(text, "}\n"), false);
}
