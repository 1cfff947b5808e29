/* Decodes blocks of 4-bit audio into 16-bit samples, one block to a work-item, in groups of 3. */
//! global 9999
//! local 3
//! in uchar 2559744 random 0 256
//! in int 89 ramp 90 80
//! out uchar 10078992
//! value int 256
constant char index_change[8] = {-1, -1, -1, -1, 2, 4, 6, 8};
kernel void run(global const uchar *blocks, constant int *steps, global short *samples,
                int block_size) {
    global const uchar *in = blocks + get_global_id(0) * block_size;
    global short *out = samples + get_global_id(0) * (block_size - 4) * 2;
    short value = upsample((char)in[1], in[0]);
    int index = min((int)in[2], 88);
    for (int i = 0; i < (block_size - 4) * 2; i++) {
        uchar code = in[4 + i / 2] >> (i & 1) * 4 & 15;
        int step = steps[index], change = step >> 3;
        if (code & 4) change += step;
        if (code & 2) change += step >> 1;
        if (code & 1) change += step >> 2;
        out[i] = value = convert_short_sat(code & 8 ? value - change : value + change);
        index = clamp(index + index_change[code & 7], 0, 88);
    }
}
