/* The application's callbacks on an event. Each runs once, with no lock held. */
#pragma once

#include "core/commands/event.h"

/* Follows each change of the status or of the list, so one of two racing threads sees both. */
void event_callbacks_run_due(Event *event);

/* Sets whether this thread hands callbacks to the pool, and says whether it did so far. */
bool event_callbacks_defer(bool from_now_on);

void event_callbacks_free(Event *event);
