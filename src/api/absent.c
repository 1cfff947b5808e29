/* Pipes, device queues and sharing with graphics, which Sorrel does not have. The loaders call some
 * of these without looking whether a platform has them. */
#include "api/entry.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static cl_int refuse(const char *entry_point, const void *handle, ObjectType type, cl_int error,
                     const char *feature) {
    ERROR_SCOPE(entry_point, handle);
    TRY(check_handle(handle, type));
    return fail(error, "%s not supported", feature);
}

#define REFUSE_OPENGL(handle, type, error) \
    refuse(__func__, handle, type, error, "sharing with OpenGL is")
#define CREATE_FROM_OPENGL \
    created(NULL, REFUSE_OPENGL(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT), errcode_ret)

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint packets,
                    const cl_pipe_properties *properties, cl_int *errcode_ret) {
    return created(NULL,
                   refuse(__func__, context, OBJECT_CONTEXT, CL_INVALID_OPERATION, "pipes are"),
                   errcode_ret);
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info name, size_t size, void *value, size_t *size_ret) {
    return refuse(__func__, pipe, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT, "pipes are");
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue queue) {
    return refuse(__func__, context, OBJECT_CONTEXT, CL_INVALID_OPERATION, "device queues are");
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer,
                            cl_int *errcode_ret) {
    return CREATE_FROM_OPENGL;
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer,
                                  cl_int *errcode_ret) {
    return CREATE_FROM_OPENGL;
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target,
                             cl_GLint level, cl_GLuint texture, cl_int *errcode_ret) {
    return CREATE_FROM_OPENGL;
}

cl_event clCreateEventFromGLsyncKHR(cl_context context, cl_GLsync sync, cl_int *errcode_ret) {
    return CREATE_FROM_OPENGL;
}

cl_int clGetGLObjectInfo(cl_mem memory, cl_gl_object_type *type, cl_GLuint *name) {
    return REFUSE_OPENGL(memory, OBJECT_MEMORY, CL_INVALID_GL_OBJECT);
}

cl_int clGetGLTextureInfo(cl_mem memory, cl_gl_texture_info name, size_t size, void *value,
                          size_t *size_ret) {
    return REFUSE_OPENGL(memory, OBJECT_MEMORY, CL_INVALID_GL_OBJECT);
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem *memories,
                                 cl_uint wait_count, const cl_event *wait_list, cl_event *event) {
    return REFUSE_OPENGL(queue, OBJECT_QUEUE, CL_INVALID_CONTEXT);
}

cl_int clGetGLContextInfoKHR(const cl_context_properties *properties, cl_gl_context_info name,
                             size_t size, void *value, size_t *size_ret) {
    ERROR_SCOPE(__func__, NULL);
    return fail(CL_INVALID_OPERATION, "sharing with OpenGL is not supported");
}
