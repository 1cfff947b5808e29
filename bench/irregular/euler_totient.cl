/* Euler's totient of each number, by trial division. */
//! global 12347
//! in uint 12347 random 2 20000000
//! out uint 12347
kernel void run(global const uint *numbers, global uint *totients) {
    uint rest = numbers[get_global_id(0)], totient = rest;
    for (uint p = 2; p * p <= rest; p += p == 2 ? 1 : 2) {
        if (rest % p) continue;
        do rest /= p;
        while (rest % p == 0);
        totient -= totient / p;
    }
    if (rest > 1) totient -= totient / rest;
    totients[get_global_id(0)] = totient;
}
