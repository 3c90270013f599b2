#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace solverscope::cuda {

/// Untyped device memory. Each of these throws Error when CUDA fails.
namespace memory {

void* allocate(std::size_t bytes);
void release(void* address) noexcept;
/// In any direction; complete when it returns.
void copy(void* destination, const void* source, std::size_t bytes);

} // namespace memory

/// An array in device memory: one cudaMalloc and one cudaFree, with no pool behind them.
template <class T>
class DeviceArray {
public:
    DeviceArray() = default;

    /// Uninitialised.
    explicit DeviceArray(std::size_t size)
        : m_data(static_cast<T*>(memory::allocate(size * sizeof(T)))), m_size(size) {}

    explicit DeviceArray(std::span<const T> source) : DeviceArray(source.size()) { assign(source); }

    [[nodiscard]] T* data() const { return m_data.get(); }
    [[nodiscard]] std::size_t size() const { return m_data ? m_size : 0; }
    [[nodiscard]] std::span<T> span() const { return {data(), size()}; }

    /// Overwrites the first `source.size()` elements in place.
    void assign(std::span<const T> source) const {
        memory::copy(data(), source.data(), source.size_bytes());
    }

    [[nodiscard]] std::vector<T> toHost() const {
        std::vector<T> host(size());
        memory::copy(host.data(), data(), size() * sizeof(T));
        return host;
    }

private:
    struct Release {
        void operator()(T* address) const { memory::release(address); }
    };

    std::unique_ptr<T, Release> m_data;
    std::size_t m_size = 0;
};

} // namespace solverscope::cuda
