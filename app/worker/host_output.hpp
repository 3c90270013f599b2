#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace solverscope {

/// The output x. It is uninitialised, like numpy.empty, because the solver resets it.
class HostOutput {
public:
    HostOutput() = default;
    explicit HostOutput(std::size_t size)
        : m_data(std::make_unique_for_overwrite<double[]>(size)), m_size(size) {}

    [[nodiscard]] std::span<double> span() const { return {m_data.get(), m_size}; }
    void assign(std::span<const double> source) const { std::ranges::copy(source, m_data.get()); }
    [[nodiscard]] std::vector<double> toHost() const { return {span().begin(), span().end()}; }

private:
    std::unique_ptr<double[]> m_data;
    std::size_t m_size = 0;
};

} // namespace solverscope
