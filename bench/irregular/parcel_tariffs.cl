/* Prices parcels held as records of mixed fields, by service and zone. */
//! global 700001
//! in uint 4200006 random 0 4294967296
//! in uint 64 random 100 900
//! out uint 2800004
typedef struct {
    ulong tracking;
    uint declared_value;
    ushort grams;
    uchar sides[3], service, from, to;
    short discount;
    ushort day;
} Parcel;

typedef struct {
    ulong tracking;
    int cents;
    ushort due;
    uchar check_digit, oversize;
} Quote;

kernel void run(global const Parcel *parcels, constant uint *zone_rates, global Quote *quotes) {
    Parcel parcel = parcels[get_global_id(0)];
    uint volume = parcel.sides[0] * parcel.sides[1] * parcel.sides[2];
    uint kilos = max((parcel.grams + 999u) / 1000, volume / 50000);
    Quote quote = {parcel.tracking, kilos * zone_rates[parcel.from / 32 * 8 + parcel.to / 32],
                   parcel.day, parcel.tracking % 11, 0};
    switch (parcel.service % 5) {
    case 0:
        quote.cents *= 3;
        quote.due += 1;
        break;
    case 1:
        quote.cents += parcel.declared_value / 200000;
        quote.due += 2;
        break;
    case 2: quote.cents -= quote.cents / 4; /* Falls through. */
    default: quote.due += 3 + abs_diff(parcel.from, parcel.to) / 40;
    }
    for (int i = 0; i < 3; i++) quote.oversize |= (parcel.sides[i] > 200) << i;
    if (parcel.discount > 0 && !quote.oversize)
        quote.cents = max(0, quote.cents - parcel.discount / 64);
    quotes[get_global_id(0)] = quote;
}
