/* The table through which the ICD loader calls us, and the look-up of extension functions. */
#include "api/command_buffer.h"
#include "api/entry.h"
#include "api/platform.h"

#include <string.h>

struct DispatchTable {
    cl_icd_dispatch up_to_3_0;
    clGetKernelSuggestedLocalWorkSizeKHR_fn get_kernel_suggested_local_work_size;
};

#define ENTRY(name) .name = name

const DispatchTable dispatch_table = {
    .up_to_3_0 =
        {
            ENTRY(clGetPlatformIDs),
            ENTRY(clGetPlatformInfo),
            ENTRY(clGetDeviceIDs),
            ENTRY(clGetDeviceInfo),
            ENTRY(clCreateContext),
            ENTRY(clCreateContextFromType),
            ENTRY(clRetainContext),
            ENTRY(clReleaseContext),
            ENTRY(clGetContextInfo),
            ENTRY(clCreateCommandQueue),
            ENTRY(clRetainCommandQueue),
            ENTRY(clReleaseCommandQueue),
            ENTRY(clGetCommandQueueInfo),
            ENTRY(clSetCommandQueueProperty),
            ENTRY(clCreateBuffer),
            ENTRY(clCreateImage2D),
            ENTRY(clCreateImage3D),
            ENTRY(clRetainMemObject),
            ENTRY(clReleaseMemObject),
            ENTRY(clGetSupportedImageFormats),
            ENTRY(clGetMemObjectInfo),
            ENTRY(clGetImageInfo),
            ENTRY(clCreateSampler),
            ENTRY(clRetainSampler),
            ENTRY(clReleaseSampler),
            ENTRY(clGetSamplerInfo),
            ENTRY(clCreateProgramWithSource),
            ENTRY(clCreateProgramWithBinary),
            ENTRY(clRetainProgram),
            ENTRY(clReleaseProgram),
            ENTRY(clBuildProgram),
            ENTRY(clUnloadCompiler),
            ENTRY(clGetProgramInfo),
            ENTRY(clGetProgramBuildInfo),
            ENTRY(clCreateKernel),
            ENTRY(clCreateKernelsInProgram),
            ENTRY(clRetainKernel),
            ENTRY(clReleaseKernel),
            ENTRY(clSetKernelArg),
            ENTRY(clGetKernelInfo),
            ENTRY(clGetKernelWorkGroupInfo),
            ENTRY(clWaitForEvents),
            ENTRY(clGetEventInfo),
            ENTRY(clRetainEvent),
            ENTRY(clReleaseEvent),
            ENTRY(clGetEventProfilingInfo),
            ENTRY(clFlush),
            ENTRY(clFinish),
            ENTRY(clEnqueueReadBuffer),
            ENTRY(clEnqueueWriteBuffer),
            ENTRY(clEnqueueCopyBuffer),
            ENTRY(clEnqueueReadImage),
            ENTRY(clEnqueueWriteImage),
            ENTRY(clEnqueueCopyImage),
            ENTRY(clEnqueueCopyImageToBuffer),
            ENTRY(clEnqueueCopyBufferToImage),
            ENTRY(clEnqueueMapBuffer),
            ENTRY(clEnqueueMapImage),
            ENTRY(clEnqueueUnmapMemObject),
            ENTRY(clEnqueueNDRangeKernel),
            ENTRY(clEnqueueTask),
            ENTRY(clEnqueueNativeKernel),
            ENTRY(clEnqueueMarker),
            ENTRY(clEnqueueWaitForEvents),
            ENTRY(clEnqueueBarrier),
            ENTRY(clGetExtensionFunctionAddress),
            ENTRY(clCreateFromGLBuffer),
            ENTRY(clCreateFromGLRenderbuffer),
            ENTRY(clGetGLObjectInfo),
            ENTRY(clGetGLTextureInfo),
            ENTRY(clEnqueueAcquireGLObjects),
            ENTRY(clGetGLContextInfoKHR),
            ENTRY(clSetEventCallback),
            ENTRY(clCreateSubBuffer),
            ENTRY(clSetMemObjectDestructorCallback),
            ENTRY(clCreateUserEvent),
            ENTRY(clSetUserEventStatus),
            ENTRY(clEnqueueReadBufferRect),
            ENTRY(clEnqueueWriteBufferRect),
            ENTRY(clEnqueueCopyBufferRect),
            ENTRY(clCreateEventFromGLsyncKHR),
            ENTRY(clCreateSubDevices),
            ENTRY(clRetainDevice),
            ENTRY(clReleaseDevice),
            ENTRY(clCreateImage),
            ENTRY(clCreateProgramWithBuiltInKernels),
            ENTRY(clCompileProgram),
            ENTRY(clLinkProgram),
            ENTRY(clUnloadPlatformCompiler),
            ENTRY(clGetKernelArgInfo),
            ENTRY(clEnqueueFillBuffer),
            ENTRY(clEnqueueFillImage),
            ENTRY(clEnqueueMigrateMemObjects),
            ENTRY(clEnqueueMarkerWithWaitList),
            ENTRY(clEnqueueBarrierWithWaitList),
            ENTRY(clGetExtensionFunctionAddressForPlatform),
            ENTRY(clCreateFromGLTexture),
            ENTRY(clCreateCommandQueueWithProperties),
            ENTRY(clCreatePipe),
            ENTRY(clGetPipeInfo),
            ENTRY(clSVMAlloc),
            ENTRY(clSVMFree),
            ENTRY(clEnqueueSVMFree),
            ENTRY(clEnqueueSVMMemcpy),
            ENTRY(clEnqueueSVMMemFill),
            ENTRY(clEnqueueSVMMap),
            ENTRY(clEnqueueSVMUnmap),
            ENTRY(clCreateSamplerWithProperties),
            ENTRY(clSetKernelArgSVMPointer),
            ENTRY(clSetKernelExecInfo),
            ENTRY(clCloneKernel),
            ENTRY(clCreateProgramWithIL),
            ENTRY(clEnqueueSVMMigrateMem),
            ENTRY(clGetDeviceAndHostTimer),
            ENTRY(clGetHostTimer),
            ENTRY(clGetKernelSubGroupInfo),
            ENTRY(clSetDefaultDeviceCommandQueue),
            ENTRY(clSetProgramReleaseCallback),
            ENTRY(clSetProgramSpecializationConstant),
            ENTRY(clCreateBufferWithProperties),
            ENTRY(clCreateImageWithProperties),
            ENTRY(clSetContextDestructorCallback),
            .clCreateFromGLTexture2D = clCreateFromGLTexture,
            .clCreateFromGLTexture3D = clCreateFromGLTexture,
            .clEnqueueReleaseGLObjects = clEnqueueAcquireGLObjects,
            .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
        },
    .get_kernel_suggested_local_work_size = clGetKernelSuggestedLocalWorkSize,
};

static const ExtensionFunction extension_functions[] = {
    EXTENSION_FUNCTION("clIcdGetPlatformIDsKHR", clIcdGetPlatformIDsKHR),
    EXTENSION_FUNCTION("clGetPlatformInfo", clGetPlatformInfo), /* ocl-icd asks for it this way. */
    EXTENSION_FUNCTION("clCreateCommandQueueWithPropertiesKHR", clCreateCommandQueueWithProperties),
    EXTENSION_FUNCTION("clCreateProgramWithILKHR", clCreateProgramWithIL),
    EXTENSION_FUNCTION("clGetKernelSuggestedLocalWorkSizeKHR", clGetKernelSuggestedLocalWorkSize),
    EXTENSION_FUNCTION("clSetKernelArgDevicePointerEXT", clSetKernelArgDevicePointerEXT),
    {0},
};

static void *find_function(const ExtensionFunction *function, const char *name) {
    while (function->name && strcmp(function->name, name) != 0) function++;
    return (void *)function->address;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (!name) return NULL;
    void *address = find_function(extension_functions, name);
    return address ? address : find_function(command_buffer_functions, name);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    ERROR_SCOPE(__func__, NULL);
    return check_platform(platform) == CL_SUCCESS ? clGetExtensionFunctionAddress(name) : NULL;
}
