#include "core/memory/mappings.h"

#include "core/error.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stdlib.h>

typedef struct Mapping {
    struct Mapping *next;
    const void *pointer;
    Box box;
    bool writes;
} Mapping;

static bool boxes_overlap(const Box *box, const Box *other) {
    for (int axis = 0; axis < 3; axis++) {
        if (!ranges_overlap(box->origin[axis], box->extent[axis], other->origin[axis],
                            other->extent[axis]))
            return false;
    }
    return true;
}

cl_int mappings_add(Memory *memory, const void *pointer, const Box *box, bool writes) {
    Mapping *mapping = malloc(sizeof *mapping);
    REQUIRE_ALLOCATED(mapping);
    runtime_lock();
    const Mapping *clash = writes ? memory->mappings : NULL;
    while (clash && !(clash->writes && boxes_overlap(box, &clash->box))) clash = clash->next;
    if (!clash) {
        *mapping = (Mapping){memory->mappings, pointer, *box, writes};
        memory->mappings = mapping;
        memory->map_count++;
    }
    runtime_unlock();
    if (!clash) return CL_SUCCESS;
    free(mapping);
    return fail(CL_INVALID_OPERATION, "part of the region is mapped for writing already");
}

static Mapping **find_mapping(Memory *memory, const void *pointer) {
    Mapping **link = &memory->mappings;
    while (*link && (*link)->pointer != pointer) link = &(*link)->next;
    return link;
}

bool mappings_find(Memory *memory, const void *pointer, Box *box, bool *writes) {
    runtime_lock();
    const Mapping *mapping = *find_mapping(memory, pointer);
    if (mapping) {
        *box = mapping->box;
        *writes = mapping->writes;
    }
    runtime_unlock();
    return mapping;
}

void mappings_remove(Memory *memory, const void *pointer) {
    runtime_lock();
    Mapping **link = find_mapping(memory, pointer);
    Mapping *mapping = *link;
    if (mapping) {
        *link = mapping->next;
        memory->map_count--;
    }
    runtime_unlock();
    free(mapping);
}

void mappings_clear(Memory *memory) {
    while (memory->mappings) mappings_remove(memory, memory->mappings->pointer);
}
