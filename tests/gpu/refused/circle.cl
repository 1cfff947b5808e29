constant struct Node {
    constant struct Node *next;
    int value;
} ring[] = {{&ring[1], 1}, {&ring[0], 2}};

kernel void walk(global int *out) { *out = ring[*out].next->value; }
