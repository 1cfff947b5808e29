/* A report is everything that is known about a machine's platforms and devices, as the JSON that
 * docs/sorrel-info.md describes. Every view works on a report, whether it is fresh or was saved. */
#pragma once

#include "cli/json.h"
#include "query/sorrel-query.h"

/* Raised only when a reader of the previous format would misread the new one. report_load must go
 * on reading every earlier format. */
enum { REPORT_FORMAT = 1 };

typedef struct Inquiry {
    double seconds;    /* How long a driver may take over one question. */
    bool with_kernels; /* Also ask what takes building a kernel. */
} Inquiry;

/* Asks every installed driver. */
json_t *report_collect(Inquiry inquiry);
/* Reads a file, or standard input for "-". Says why, and returns NULL, if it cannot. */
json_t *report_load(const char *path);

/* A device with the entries above it. Those below the deepest one that is meant are NULL. */
typedef struct Place {
    json_t *entries[SQ_SCOPE_DEVICE + 1];
} Place;

/* An array of Place, which borrows from the report. */
GArray *report_devices(json_t *report);
/* Removes the devices for which `keep` is false, and the platforms that are left with none. */
void report_filter(json_t *report, bool (*keep)(const Place *, const void *), const void *data);

/* Each is NULL if the report does not have it. */
json_t *place_value(const Place *place, const SqProperty *property);
const char *place_error(const Place *place, const SqProperty *property);
/* "?" if the report does not have it. */
const char *place_text(const Place *place, const char *property_name);
/* "0:1" */
const char *place_id(const Place *place);
/* "0:1 Device (Platform)", fit for a terminal. */
char *place_title(const Place *place);

/* A selector is "0:1" for a device, "0" for a platform's, or part of the name of either. */
bool place_is_selected(const Place *place, const char *selector);
const SqCondition *place_unmet(const Place *place, const SqRequirement *requirement);
