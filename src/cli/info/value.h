/* One property's value: to JSON, back from it, and from JSON to text. */
#pragma once

#include "cli/json.h"
#include "query/sorrel-query.h"

json_t *value_to_json(const SqProperty *property, const SqValue *value);
/* Fills in what requirements look at, or returns false if `json` is NULL or has the wrong form. The
 * value borrows from `json`, and keeps its list in `items`, an array of SqItem. */
bool value_from_json(const SqProperty *property, json_t *json, SqValue *value, GArray *items);

typedef enum ValueStyle {
    STYLE_BARE,  /* 4294967296 */
    STYLE_EXACT, /* 4294967296 (4 GiB) */
    STYLE_BRIEF, /* 4 GiB */
} ValueStyle;

/* Harmless text. `property` is NULL for one from a later release's report. */
char *value_format(const SqProperty *property, json_t *json, ValueStyle style);
