/* A substitution-permutation network on sixteen nibbles, made of byte shuffles. */
//! global 180032
//! local 64
//! in uchar 2880512 random 0 16
//! in uchar 192 random 0 16
//! out uchar 2880512
//! value int 12
kernel void run(global const uchar16 *plain, constant uchar16 *round_keys, global uchar16 *cipher,
                int rounds) {
    const uchar16 box = (uchar16)(12, 10, 13, 3, 14, 11, 15, 7, 8, 9, 1, 5, 0, 2, 4, 6);
    const uchar16 cells = (uchar16)(0, 10, 5, 15, 14, 4, 11, 1, 9, 3, 12, 6, 7, 13, 2, 8);
    uchar16 state = plain[get_global_id(0)];
    for (int i = 0; i < rounds; i++) {
        state = shuffle(shuffle(box, state), cells);
        state = state.s123056749ab8defc ^ state.s23016745ab89efcd ^ state.s30127456b89afcde;
        state ^= round_keys[i];
    }
    cipher[get_global_id(0)] = state;
}
