/* Sums a radio telescope's frequency channels along the delay curves of trial dispersions. */
//! global 4000 48
//! local 100 2
//! in uchar 1280000 random 0 256
//! in int 256 ramp 20 20
//! out uint 192000
//! value int 256
//! value int 5000
kernel void run(global const uchar *filterbank, constant int *delays, global uint *series,
                int channels, int pitch) {
    int time = get_global_id(0), trial = get_global_id(1);
    uint sum = 0;
    for (int channel = 0; channel < channels; channel++) {
        int shift = trial * delays[channel] >> 8;
        sum += filterbank[channel * pitch + time + shift];
    }
    series[trial * get_global_size(0) + time] = sum;
}
