// Uses the first OpenCL platform the way that Go bindings do. It reads every string both into a
// fixed buffer and by asking for its size, then runs a kernel while the Go runtime owns the
// signal handlers and moves the caller between threads.
package main

/*
#cgo LDFLAGS: -lOpenCL
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
*/
import "C"

import (
	"bytes"
	"fmt"
	"log"
	"runtime"
	"unsafe"
)

const source = `kernel void square(global int *x) { int i = get_global_id(0); x[i] = i * i; }`

func check(status C.cl_int) {
	if status != C.CL_SUCCESS {
		log.Panicf("OpenCL error %d", status)
	}
}

type query func(room C.size_t, value unsafe.Pointer, size *C.size_t) C.cl_int

func readString(ask query) string {
	var fixed [2048]byte
	var fixedSize, size C.size_t
	check(ask(C.size_t(len(fixed)), unsafe.Pointer(&fixed), &fixedSize))
	check(ask(0, nil, &size))
	exact := make([]byte, size)
	check(ask(size, unsafe.Pointer(&exact[0]), nil))
	if !bytes.Equal(fixed[:fixedSize], exact) || bytes.IndexByte(exact, 0) != int(size)-1 {
		log.Panicf("the two ways differ: %q and %q", fixed[:fixedSize], exact)
	}
	return string(exact[:size-1])
}

func printProperties(platform C.cl_platform_id, device C.cl_device_id) {
	for _, name := range []C.cl_platform_info{C.CL_PLATFORM_NAME, C.CL_PLATFORM_VENDOR,
		C.CL_PLATFORM_VERSION, C.CL_PLATFORM_PROFILE, C.CL_PLATFORM_EXTENSIONS} {
		fmt.Println(readString(func(room C.size_t, value unsafe.Pointer, size *C.size_t) C.cl_int {
			return C.clGetPlatformInfo(platform, name, room, value, size)
		}))
	}
	for _, name := range []C.cl_device_info{C.CL_DEVICE_NAME, C.CL_DEVICE_VENDOR,
		C.CL_DEVICE_VERSION, C.CL_DRIVER_VERSION, C.CL_DEVICE_PROFILE, C.CL_DEVICE_EXTENSIONS,
		C.CL_DEVICE_OPENCL_C_VERSION, C.CL_DEVICE_IL_VERSION, C.CL_DEVICE_BUILT_IN_KERNELS} {
		fmt.Println(readString(func(room C.size_t, value unsafe.Pointer, size *C.size_t) C.cl_int {
			return C.clGetDeviceInfo(device, name, room, value, size)
		}))
	}
}

func runKernel(device C.cl_device_id) {
	var status C.cl_int
	var squares [1000]int32
	count, size := C.size_t(len(squares)), C.size_t(unsafe.Sizeof(squares))
	text := C.CString(source)

	context := C.clCreateContext(nil, 1, &device, nil, nil, &status)
	check(status)
	queue := C.clCreateCommandQueueWithProperties(context, device, nil, &status)
	check(status)
	program := C.clCreateProgramWithSource(context, 1, &text, nil, &status)
	check(status)
	check(C.clBuildProgram(program, 1, &device, nil, nil, nil))
	kernel := C.clCreateKernel(program, C.CString("square"), &status)
	check(status)
	buffer := C.clCreateBuffer(context, C.CL_MEM_WRITE_ONLY, size, nil, &status)
	check(status)
	check(C.clSetKernelArg(kernel, 0, C.size_t(unsafe.Sizeof(buffer)), unsafe.Pointer(&buffer)))
	check(C.clEnqueueNDRangeKernel(queue, kernel, 1, nil, &count, nil, 0, nil, nil))
	runtime.GC()
	check(C.clEnqueueReadBuffer(queue, buffer, C.CL_TRUE, 0, size, unsafe.Pointer(&squares), 0, nil, nil))
	for i, square := range squares {
		if int(square) != i*i {
			log.Panicf("element %d is %d", i, square)
		}
	}
}

// Go turns SIGSEGV into a panic, unless a library has replaced its handler.
func survivesNilPointer() (recovered bool) {
	defer func() { recovered = recover() != nil }()
	var pointer *int
	return *pointer == 0
}

func main() {
	var platform C.cl_platform_id
	var device C.cl_device_id
	check(C.clGetPlatformIDs(1, &platform, nil))
	check(C.clGetDeviceIDs(platform, C.CL_DEVICE_TYPE_CPU, 1, &device, nil))
	printProperties(platform, device)
	runKernel(device)
	fmt.Println("kernel ran; recovered:", survivesNilPointer())
}
