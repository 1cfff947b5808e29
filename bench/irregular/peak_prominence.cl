/* The prominence of every local maximum in spectra staged with asynchronous copies. */
//! global 50050
//! local 50
//! in int 500500 random 0 60000
//! out int 500500
//! scratch 2000
//! scratch 2000
//! value int 500
kernel void run(global const int *spectra, global int *prominences, local int *spectrum,
                local int *result, int bins) {
    size_t origin = get_group_id(0) * bins;
    event_t copied = async_work_group_copy(spectrum, spectra + origin, bins, 0);
    wait_group_events(1, &copied);
    for (int bin = get_local_id(0); bin < bins; bin += get_local_size(0)) {
        int height = spectrum[bin], left = height, right = height;
        for (int i = bin - 1; i >= 0 && spectrum[i] <= height; i--) left = min(left, spectrum[i]);
        if (left < height)
            for (int i = bin + 1; i < bins && spectrum[i] <= height; i++)
                right = min(right, spectrum[i]);
        result[bin] = height - max(left, right);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_copy(prominences + origin, result, bins, 0);
    wait_group_events(1, &copied);
}
