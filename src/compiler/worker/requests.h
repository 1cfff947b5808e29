/* Decodes the requests of abi/protocol.h and carries them out. */
#pragma once

#include "compiler/frontend/job.h"

void request_run(Job *job, const Envelope *envelope);
