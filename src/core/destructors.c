#include "core/destructors.h"

#include <stdlib.h>

typedef struct Destructor {
    struct Destructor *next;
    DestructorFunction *function;
    void *user_data;
} Destructor;

bool destructors_add(DestructorList *list, DestructorFunction *function, void *user_data) {
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor) return false;
    *destructor = (Destructor){atomic_load(list), function, user_data};
    while (!atomic_compare_exchange_weak(list, &destructor->next, destructor)) continue;
    return true;
}

void destructors_run(DestructorList *list, void *handle) {
    for (Destructor *destructor = atomic_exchange(list, NULL), *next; destructor;
         destructor = next) {
        next = destructor->next;
        destructor->function(handle, destructor->user_data);
        free(destructor);
    }
}
