kernel void pointers_of_any_space(global float *out, constant float *table) {
    float *anywhere = out, *next, sum;
    asm("ld.global.f32 %0, [%1];" : "=f"(sum) : "l"(table));
    asm("add.u64 %0, %1, 4;" : "=l"(next) : "l"(anywhere));
    *next = sum + __builtin_object_size(anywhere, 0);
}
