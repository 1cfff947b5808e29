/* The deepest fall from a peak, and its day, in each column of a large table of price changes. */
//! global 2053
//! in int 8212000 random -100 102
//! out int 2053
//! out int 2053
//! value int 4000
kernel void run(global const int *changes, global int *drawdowns, global int *worst_days,
                int days) {
    int asset = get_global_id(0), assets = get_global_size(0), worst_day = 0;
    long price = 0, peak = 0, worst = 0;
    for (int day = 0; day < days; day++) {
        price += changes[day * assets + asset];
        if (price > peak) {
            peak = price;
        } else if (peak - price > worst) {
            worst = peak - price;
            worst_day = day;
        }
    }
    drawdowns[asset] = convert_int_sat(worst);
    worst_days[asset] = worst_day;
}
