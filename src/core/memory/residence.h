/* Where the bytes of a memory object are, in a context that has an accelerator.
 *
 * Commands name bytes by their host addresses. Each accelerator gets a copy of an object when it
 * first needs one, and a command first makes the copies that it uses current. Views share their
 * parent's copies. SVM has none, since every device reaches it where it is. */
#pragma once

#include "core/commands/command.h"

typedef struct Residence Residence;

/* For an object that is no view. Fails if memory is short. */
bool residence_create(Memory *memory);
void residence_destroy(Residence *residence);

/* Puts a new object on its context's one device, which then never gives it up. Returns NULL, or why
 * it could not. */
const char *residence_settle(Memory *memory);

/* The counterpart of one of the object's host addresses, on a device that has a copy. */
unsigned char *residence_address(const Memory *memory, const Device *device,
                                 unsigned char *address);

/* Carries out a copy, fill or launch, or an accelerator's `replay`, with all the moves it needs. */
const char *residence_run(Context *context, Stream stream, const Command *command);
/* The same for a host call. */
const char *residence_call(Queue *queue, const Command *command);
