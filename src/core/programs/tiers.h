/* Which machine code a launch runs, and when better code is asked for. */
#pragma once

#include "core/programs/title.h"
#include "core/threads/sync.h"

/* How long general code runs at least before tuned code is asked for. */
enum { TUNING_PRICE = 2 * MILLISECOND };

/* Notes the launch's facts and gives it code that can run it, waiting for the compiler if need be.
 * The other functions take only launches that have been through this. */
cl_int tiers_prepare(Command *command);

/* Better code may have arrived since the launch was prepared. */
const KernelCode *tiers_best_code(const Command *command);

/* In nanoseconds for one core, going by earlier launches. UNKNOWN_TIME if there were none. */
uint64_t tiers_estimate(const Launch *launch);

/* For a launch that is still running quick code and has paid for better already. */
void tiers_ask_for_tuning(const Launch *launch);

/* The title that `code` holds, if it has rivals left to meet; else NULL. */
Title *tiers_contested_title(const Launch *launch, const KernelCode *code);

void tiers_account(const Launch *launch, const KernelCode *code, uint64_t time);
