/* Which machine code a launch runs, and when better code is asked for. */
#pragma once

#include "core/programs/contest.h"
#include "core/programs/kernel.h"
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

/* Code that wants to share this launch with `code`, and their contest; else NULL. */
const KernelCode *tiers_challenger(const Command *command, const KernelCode *code,
                                   Contest **contest);
/* After such a launch, or if the challenger could not take part in it. */
void tiers_declare_winner(const Launch *launch, const KernelCode *challenger, Side winner);

void tiers_account(const Launch *launch, const KernelCode *code, uint64_t time);
