#pragma once

namespace solverscope::cuda {

/// Reads a matrix that never changes. A matrix larger than L2 would evict itself and the vectors in
/// every product, so all but a fixed share of its lines are marked to be evicted first.
class MatrixReader {
public:
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    __device__ explicit MatrixReader(float cachedShare) {
        asm("createpolicy.fractional.L2::evict_normal.L2::evict_first.b64 %0, %1;"
            : "=l"(m_policy)
            : "f"(cachedShare));
    }

    __device__ double2 operator()(const double2* address) const {
        double2 value;
        asm volatile("ld.global.nc.L2::cache_hint.v2.f64 {%0, %1}, [%2], %3;"
                     : "=d"(value.x), "=d"(value.y)
                     : "l"(address), "l"(m_policy));
        return value;
    }

    __device__ double operator()(const double* address) const {
        double value;
        asm volatile("ld.global.nc.L2::cache_hint.f64 %0, [%1], %2;"
                     : "=d"(value)
                     : "l"(address), "l"(m_policy));
        return value;
    }

    __device__ float operator()(const float* address) const {
        return __int_as_float((*this)(reinterpret_cast<const int*>(address)));
    }

    __device__ int operator()(const int* address) const {
        int value;
        asm volatile("ld.global.nc.L2::cache_hint.b32 %0, [%1], %2;"
                     : "=r"(value)
                     : "l"(address), "l"(m_policy));
        return value;
    }

    __device__ int operator()(const unsigned short* address) const {
        int value;
        asm volatile("ld.global.nc.L2::cache_hint.u16 %0, [%1], %2;"
                     : "=r"(value)
                     : "l"(address), "l"(m_policy));
        return value;
    }

    __device__ int operator()(const unsigned char* address) const {
        int value;
        asm volatile("ld.global.nc.L2::cache_hint.u8 %0, [%1], %2;"
                     : "=r"(value)
                     : "l"(address), "l"(m_policy));
        return value;
    }

private:
    unsigned long long m_policy;
#else
    __device__ explicit MatrixReader(float) {}

    template <class T>
    __device__ T operator()(const T* address) const {
        return __ldg(address);
    }
#endif
};

} // namespace solverscope::cuda
