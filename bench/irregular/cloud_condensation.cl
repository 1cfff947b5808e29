/* Adjusts temperature and vapour to saturation in the few cells of a volume that hold cloud. */
//! global 150 130 61
//! tolerance 1e-4
//! in uchar 1189500 random 0 40
//! in float 1189500 random 265 300
//! in float 1189500 random 0.005 0.025
//! out float 2379000
//! value float 2490
kernel void run(global const uchar *cell_kinds, global const float *temperatures,
                global const float *vapours, global float2 *adjusted, float heating) {
    int level = get_global_id(2);
    size_t cell =
        (level * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    if (cell_kinds[cell] != 0) return;
    float pressure = 1000 * pow(1 - level * 0.00225f, 5.256f);
    float t = temperatures[cell], vapour = vapours[cell];
    for (int i = 0; i < 12; i++) {
        float partial = 6.112f * exp(17.67f * (t - 273.15f) / (t - 29.65f));
        float saturated = 0.622f * partial / (pressure - partial);
        float slope = saturated * 4303 / ((t - 29.65f) * (t - 29.65f));
        float condensed = (vapour - saturated) / (1 + heating * slope);
        vapour -= condensed;
        t += heating * condensed;
        if (fabs(condensed) < 1e-7f) break;
    }
    adjusted[cell] = (float2)(t, 1000 * vapour);
}
