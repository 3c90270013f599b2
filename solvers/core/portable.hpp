#pragma once

// Marks code that both host and device back ends run.
#ifdef __CUDACC__
#define SOLVERSCOPE_PORTABLE __host__ __device__ __forceinline__
// Put this before a template that may be instantiated with either host or device code.
#define SOLVERSCOPE_EITHER_SIDE _Pragma("nv_exec_check_disable")
// Put this after the captures of a lambda that runs on the back end's device.
#define SOLVERSCOPE_ON_DEVICE __device__
#else
#define SOLVERSCOPE_PORTABLE inline
#define SOLVERSCOPE_EITHER_SIDE
#define SOLVERSCOPE_ON_DEVICE
#endif
