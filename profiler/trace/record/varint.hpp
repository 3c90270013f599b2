#pragma once

#include "solverscope/error.hpp"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace solverscope {

struct VarintWriter {
    std::string bytes;

    /// A non-negative integer, a bool or an enumerator.
    template <class T>
    void put(T number) {
        auto value = static_cast<std::uint64_t>(number);
        for (; value >= 0x80; value >>= 7) {
            bytes.push_back(static_cast<char>(value | 0x80));
        }
        bytes.push_back(static_cast<char>(value));
    }

    /// A count, or -1 for none.
    void putOptional(std::int64_t count) { put(static_cast<std::uint64_t>(count) + 1); }

    /// Zigzag coding keeps numbers of either sign short if they are near zero.
    void putSigned(std::int64_t value) {
        put((static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63));
    }

    /// The difference from `previous` modulo 2^64. `previous` then becomes the value.
    void putDelta(std::uint64_t value, std::uint64_t& previous) {
        putSigned(static_cast<std::int64_t>(value - previous));
        previous = value;
    }

    void putText(std::string_view text) {
        put(text.size());
        bytes.append(text);
    }
};

/// Bytes that do not decode. The message is a clause without the file's name.
class DecodeError : public Error {
public:
    using Error::Error;
};

/// Reads what VarintWriter wrote, checking every bound. Throws DecodeError.
class VarintReader {
public:
    explicit VarintReader(std::string_view bytes) : m_rest(bytes) {}

    [[nodiscard]] std::size_t remaining() const { return m_rest.size(); }

    std::uint64_t get() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && !m_rest.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(m_rest.front());
            m_rest.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw DecodeError("a number is cut short or too long");
    }

    template <class T>
    T getUpTo(T last) {
        const std::uint64_t value = get();
        if (value > static_cast<std::uint64_t>(last)) {
            throw DecodeError("a value is out of range");
        }
        return static_cast<T>(value);
    }

    std::uint32_t get32() { return getUpTo(std::numeric_limits<std::uint32_t>::max()); }
    std::int64_t getCount() { return getUpTo(std::numeric_limits<std::int64_t>::max()); }

    std::int64_t getOptional() {
        return static_cast<std::int64_t>(getUpTo(std::uint64_t{1} << 63) - 1);
    }

    /// A position in a table of `size` entries.
    template <class Id>
    Id getIndex(std::size_t size) {
        const std::uint32_t index = get32();
        if (index >= size) {
            throw DecodeError("an id refers to nothing");
        }
        return static_cast<Id>(index);
    }

    std::int64_t getSigned() {
        const std::uint64_t value = get();
        return static_cast<std::int64_t>((value >> 1) ^ (0 - (value & 1)));
    }

    std::uint64_t getDelta(std::uint64_t& previous) {
        return previous += static_cast<std::uint64_t>(getSigned());
    }

    std::string_view getText() {
        const std::uint64_t size = get();
        if (size > m_rest.size()) {
            throw DecodeError("a text is cut short");
        }
        const std::string_view text = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return text;
    }

private:
    std::string_view m_rest;
};

} // namespace solverscope
