/* Writes 64-bit millisecond timestamps as ISO 8601 text. */
//! global 200003
//! in uint 200003 random 0 4294967296
//! out uchar 4800072
//! value int 977
global char *put_number(global char *text, int number, int digits, char after) {
    for (int i = digits - 1; i >= 0; i--, number /= 10) text[i] = '0' + number % 10;
    text[digits] = after;
    return text + digits + 1;
}

kernel void run(global const uint *ticks, global char *lines, int tick_ms) {
    long ms = (long)ticks[get_global_id(0)] * tick_ms;
    int of_day = ms % 86400000, days = ms / 86400000 + 719468;
    int era = days / 146097, of_era = days % 146097;
    int year = (of_era - of_era / 1460 + of_era / 36524 - of_era / 146096) / 365;
    int of_year = of_era - (365 * year + year / 4 - year / 100),
        from_march = (5 * of_year + 2) / 153;
    int month = from_march < 10 ? from_march + 3 : from_march - 9;
    global char *text = lines + 24 * get_global_id(0);
    text = put_number(text, era * 400 + year + (month <= 2), 4, '-');
    text = put_number(text, month, 2, '-');
    text = put_number(text, of_year - (153 * from_march + 2) / 5 + 1, 2, 'T');
    text = put_number(text, of_day / 3600000, 2, ':');
    text = put_number(text, of_day / 60000 % 60, 2, ':');
    text = put_number(text, of_day / 1000 % 60, 2, '.');
    put_number(text, of_day % 1000, 3, 'Z');
}
