/* Counts the names, numbers, strings and operators on each line of a program text. */
//! global 9984
//! local 64
//! in uchar 1000000 random 32 127
//! in int 9985 ramp 100 90
//! out int 39936
enum State { START, NAME, NUMBER, STRING, ESCAPE, COMMENT };

bool is_digit(uchar c) { return c >= '0' && c <= '9'; }
bool is_letter(uchar c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

kernel void run(global const uchar *text, global const int *starts, global int4 *counts) {
    int line = get_global_id(0), at = starts[line], end = starts[line + 1];
    int names = 0, numbers = 0, strings = 0, operators = 0;
    enum State state = START;
    while (at < end && state != COMMENT) {
        uchar c = text[at++];
        switch (state) {
        case START:
            if (is_letter(c))
                state = NAME;
            else if (is_digit(c))
                state = NUMBER;
            else if (c == '"')
                state = STRING;
            else if (c == '#')
                state = COMMENT;
            else if (c != ' ')
                operators++;
            break;
        case NAME:
            if (is_letter(c) || is_digit(c)) break;
            names++;
            at--;
            state = START;
            break;
        case NUMBER:
            if (is_digit(c) || c == '.') break;
            numbers++;
            at--;
            state = START;
            break;
        case STRING:
            if (c == '\\') state = ESCAPE;
            if (c == '"') {
                strings++;
                state = START;
            }
            break;
        case ESCAPE: state = STRING; break;
        default: break;
        }
    }
    counts[line] = (int4)(names + (state == NAME), numbers + (state == NUMBER), strings, operators);
}
