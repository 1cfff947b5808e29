#include "cuda/graph.h"

#include "core/commands/command_buffer.h"
#include "cuda/grid.h"
#include "cuda/launch.h"

#include <stdlib.h>

struct DeviceGraph {
    CudaGraphExec handle;
    unsigned quick_launches; /* Those that better code may yet come for. */
};

static unsigned count_quick_launches(const CommandBuffer *buffer) {
    unsigned count = 0;
    for (const Recorded *each = buffer->first; each; each = each->next)
        count += each->command->kind == COMMAND_LAUNCH &&
                 gpu_choose_code(each->command)->facts.tier == TIER_QUICK;
    return count;
}

static CudaResult capture(const Device *device, const CommandBuffer *buffer, CudaStream stream,
                          CudaGraphExec *handle) {
    CudaResult result = cu.StreamBeginCapture(stream, CUDA_CAPTURE_RELAXED);
    for (const Recorded *each = buffer->first; each && !result; each = each->next) {
        if (each->command->kind == COMMAND_LAUNCH)
            result =
                grid_issue(device, each->command, tiers_best_code(each->command), stream, NULL);
    }
    CudaGraph graph;
    CUDA_TRY(cu.StreamEndCapture(stream, &graph));
    if (!result) result = cu.GraphInstantiateWithFlags(handle, graph, 0);
    cu.GraphDestroy(graph);
    return result;
}

/* A graph is made at the first replay, and again when one of its kernels has been tuned. */
static CudaResult update_graph(const Device *device, CommandBuffer *buffer) {
    if (!buffer->graph) buffer->graph = calloc(1, sizeof *buffer->graph);
    DeviceGraph *graph = buffer->graph;
    if (!graph) return CUDA_OUT_OF_MEMORY;
    unsigned quick_launches =
        graph->handle && !graph->quick_launches ? 0 : count_quick_launches(buffer);
    if (graph->handle && quick_launches == graph->quick_launches) return CUDA_SUCCESS;

    CudaStream stream;
    CudaGraphExec handle;
    CUDA_TRY(cu.StreamCreate(&stream, CUDA_STREAM_NON_BLOCKING));
    CudaResult result = capture(device, buffer, stream, &handle);
    cu.StreamDestroy(stream);
    CUDA_TRY(result);
    if (graph->handle) cu.GraphExecDestroy(graph->handle);
    *graph = (DeviceGraph){handle, quick_launches};
    return CUDA_SUCCESS;
}

const char *gpu_replay(Stream stream, CommandBuffer *buffer) {
    Gpu *gpu = gpu_of(stream.device);
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    pthread_mutex_lock(&gpu->lock);
    CudaResult result = update_graph(stream.device, buffer);
    if (!result) result = cu.GraphLaunch(buffer->graph->handle, gpu_stream(stream)->handle);
    pthread_mutex_unlock(&gpu->lock);
    return driver_explain(stream_note(gpu_stream(stream), result));
}

void gpu_free_graph(const Device *device, DeviceGraph *graph) {
    GPU_SCOPE(device);
    if (!gpu_scope.result && graph->handle) cu.GraphExecDestroy(graph->handle);
    free(graph);
}
