/* Posts payments to 64-bit account totals, and counts the accounts that were touched. */
//! global 250007
//! in int 500014 random 0 50021
//! in uint 250007 random 1 4000000000
//! out uint 100042
//! out uint 100042
//! out uint 1
//! value uint 35
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void run(global const int2 *parties, global const uint *amounts, global ulong *paid,
                global ulong *received, global uint *payers, uint fee_points) {
    size_t payment = get_global_id(0);
    int2 party = parties[payment];
    if (party.x == party.y) return;
    ulong amount = amounts[payment], fee = amount * fee_points / 10000;
    if (atom_add(paid + party.x, amount + fee) == 0) atomic_inc(payers);
    atom_add(received + party.y, amount);
}
