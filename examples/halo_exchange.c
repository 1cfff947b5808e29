/* Heat spreads over a plate whose rows are divided among MPI ranks. Before each step, neighbouring
 * ranks swap their outermost rows: the halo. At the end the first rank does the whole job again by
 * itself, and the two results must be equal. Nothing here is particular to Sorrel. */
#include "setup.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1024, HEIGHT = 1000, STEPS = 200 };

/* Without contraction, processors with and without fused multiply-add round alike. */
static const char *source =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "kernel void diffuse(global const float *old, global float *new, int width) {\n"
    "    int i = get_global_id(1) * width + get_global_id(0);\n"
    "    float around = old[i - 1] + old[i + 1] + old[i - width] + old[i + width];\n"
    "    new[i] = old[i] + 0.2f * (around - 4 * old[i]);\n"
    "}\n";

typedef float Row[WIDTH];

/* A rank's rows. Its buffers also hold the one above and the one below, which are a neighbour's or
 * the plate's fixed edge. */
typedef struct Strip {
    int first, count;
    int above, below; /* Ranks. */
} Strip;

static Strip strip_of(MPI_Comm ranks) {
    int rank, size;
    MPI_Comm_rank(ranks, &rank);
    MPI_Comm_size(ranks, &size);
    int first = 1 + HEIGHT * rank / size, end = 1 + HEIGHT * (rank + 1) / size;
    return (Strip){first, end - first, rank > 0 ? rank - 1 : MPI_PROC_NULL,
                   rank + 1 < size ? rank + 1 : MPI_PROC_NULL};
}

static void read_rows(const Setup *setup, cl_mem buffer, int first, int count, Row *rows) {
    check(clEnqueueReadBuffer(setup->queue, buffer, CL_TRUE, first * sizeof(Row),
                              count * sizeof(Row), rows, 0, NULL, NULL),
          "read rows");
}

/* Sends one row of the buffer to a rank, and fills another from the rank on the other side. */
static void shift(const Setup *setup, MPI_Comm ranks, cl_mem buffer, int sent, int to, int filled,
                  int from) {
    Row outgoing, incoming;
    if (to != MPI_PROC_NULL) read_rows(setup, buffer, sent, 1, &outgoing);
    MPI_Sendrecv(outgoing, WIDTH, MPI_FLOAT, to, 0, incoming, WIDTH, MPI_FLOAT, from, 0, ranks,
                 MPI_STATUS_IGNORE);
    if (from == MPI_PROC_NULL) return;
    check(clEnqueueWriteBuffer(setup->queue, buffer, CL_TRUE, filled * sizeof(Row), sizeof(Row),
                               incoming, 0, NULL, NULL),
          "write the halo");
}

static void step(const Setup *setup, Strip strip, cl_mem old, cl_mem new) {
    const size_t offset[] = {1, 1}, range[] = {WIDTH - 2, strip.count};
    check(clSetKernelArg(setup->kernel, 0, sizeof old, &old), "pass a buffer");
    check(clSetKernelArg(setup->kernel, 1, sizeof new, &new), "pass a buffer");
    check(clSetKernelArg(setup->kernel, 2, sizeof(cl_int), &(cl_int){WIDTH}), "pass the width");
    check(
        clEnqueueNDRangeKernel(setup->queue, setup->kernel, 2, offset, range, NULL, 0, NULL, NULL),
        "launch");
}

/* Every rank starts with the same plate, and the first ends with all of the result in it. */
static void simulate(const Setup *setup, MPI_Comm ranks, Row *plate) {
    Strip strip = strip_of(ranks);
    cl_mem buffers[2];
    for (int i = 0; i < 2; i++)
        buffers[i] = setup_buffer(setup, (strip.count + 2) * sizeof(Row), plate + strip.first - 1);
    for (int i = 0; i < STEPS; i++) {
        cl_mem old = buffers[i % 2];
        shift(setup, ranks, old, 1, strip.above, strip.count + 1, strip.below);
        shift(setup, ranks, old, strip.count, strip.below, 0, strip.above);
        step(setup, strip, old, buffers[(i + 1) % 2]);
    }
    read_rows(setup, buffers[STEPS % 2], 1, strip.count, plate + strip.first);
    for (int i = 0; i < 2; i++) clReleaseMemObject(buffers[i]);

    int end = strip.first + strip.count, rest = HEIGHT + 1 - end;
    MPI_Recv(plate + end, rest * WIDTH, MPI_FLOAT, strip.below, 0, ranks, MPI_STATUS_IGNORE);
    MPI_Send(plate + strip.first, (strip.count + rest) * WIDTH, MPI_FLOAT, strip.above, 0, ranks);
}

static void heat_unevenly(Row *plate) {
    for (int y = 0; y < HEIGHT + 2; y++)
        for (int x = 0; x < WIDTH; x++) plate[y][x] = (float)((x * x + 7 * x * y + y * y) % 1009);
}

/* The ranks of one machine take its devices in turn. */
static int rank_on_this_machine(void) {
    MPI_Comm machine;
    int rank;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank);
    MPI_Comm_free(&machine);
    return rank;
}

static int check_alone(const Setup *setup, Row *result, int size) {
    static Row expected[HEIGHT + 2];
    heat_unevenly(expected);
    simulate(setup, MPI_COMM_SELF, expected);
    int wrong = 0;
    for (int y = 0; y < HEIGHT + 2; y++)
        for (int x = 0; x < WIDTH; x++) wrong += result[y][x] != expected[y][x];
    printf("%d steps on %d ranks: %d of %d points differ from one rank's\n", STEPS, size, wrong,
           WIDTH * HEIGHT);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    int rank, size, threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading); /* OpenCL has threads. */
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > HEIGHT) {
        fprintf(stderr, "There are more ranks than the plate's %d rows\n", HEIGHT);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    Setup setup = setup_create(rank_on_this_machine(), source, "diffuse");
    printf("Rank %d: %s on %s, compute units: %u\n", rank, setup.platform_name, setup.device_name,
           setup.compute_units);

    static Row plate[HEIGHT + 2];
    heat_unevenly(plate);
    simulate(&setup, MPI_COMM_WORLD, plate);
    int status = rank == 0 ? check_alone(&setup, plate, size) : EXIT_SUCCESS;
    setup_release(&setup);
    MPI_Finalize();
    return status;
}
