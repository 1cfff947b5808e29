#include "api/capabilities.h"

#include <stdio.h>

cl_int info_capability_words(InfoRequest request, CapabilityKind kinds) {
    char text[MAX_CAPABILITIES * CL_NAME_VERSION_MAX_NAME_SIZE] = "";
    char *end = text;
    for (const Capability *entry = capabilities; entry < capabilities + capability_count; entry++) {
        if (!(entry->kind & kinds)) continue;
        end += sprintf(end, "%s%s", end == text ? "" : " ", entry->name);
        if (entry->kind == CAPABILITY_IL) end += sprintf(end, "_%d.%d", entry->major, entry->minor);
    }
    return info_string(request, text);
}

cl_int info_capability_versions(InfoRequest request, CapabilityKind kinds) {
    cl_name_version list[MAX_CAPABILITIES] = {0};
    size_t count = 0;
    for (const Capability *entry = capabilities; entry < capabilities + capability_count; entry++) {
        if (!(entry->kind & kinds)) continue;
        list[count].version = CL_MAKE_VERSION(entry->major, entry->minor, entry->patch);
        (void)snprintf(list[count++].name, sizeof list->name, "%s", entry->name);
    }
    return INFO_ARRAY(request, list, count);
}

cl_int info_capability_pointers(InfoRequest request, CapabilityKind kinds) {
    const char *list[MAX_CAPABILITIES];
    size_t count = 0;
    for (size_t i = 0; i < capability_count; i++)
        if (capabilities[i].kind & kinds) list[count++] = capabilities[i].name;
    return INFO_ARRAY(request, list, count);
}
