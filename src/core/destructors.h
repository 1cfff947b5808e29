/* The callbacks that run, newest first, when an object is destroyed. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/* Every kind takes the object's handle and the application's pointer. */
typedef void DestructorFunction(void *handle, void *user_data);

typedef _Atomic(struct Destructor *) DestructorList;

/* Safe across threads. Fails if memory is short. */
bool destructors_add(DestructorList *list, DestructorFunction *function, void *user_data);
void destructors_run(DestructorList *list, void *handle);
