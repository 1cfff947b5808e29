/* CRC-32 of packets of different lengths, with the table built in local memory by each group. */
//! global 30080
//! local 160
//! in uchar 6100000 random 0 256
//! in uint 30001 ramp 200 150
//! out uint 30000
//! value uint 30000
kernel void run(global const uchar *data, global const uint *start, global uint *sums,
                uint packets) {
    local uint table[256];
    for (uint i = get_local_id(0); i < 256; i += get_local_size(0)) {
        uint c = i;
        for (int k = 0; k < 8; k++) c = c & 1 ? 0xEDB88320u ^ c >> 1 : c >> 1;
        table[i] = c;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint id = get_global_id(0), crc = ~0u;
    if (id >= packets) return;
    for (global const uchar *p = data + start[id], *end = data + start[id + 1]; p != end; p++)
        crc = table[(crc ^ *p) & 255] ^ crc >> 8;
    sums[id] = ~crc;
}
