#pragma once

#include <QWidget>

#include <cstdint>
#include <vector>

namespace solverscope {

/// A matrix divided into a square grid, with the number of nonzero entries in each cell.
struct SparsityPattern {
    int side = 0;
    std::vector<std::int64_t> counts; ///< Row by row.
};

/// Draws a pattern as the largest square that fits. A fuller cell is darker, and a cell with a
/// single entry is still visible.
class PatternView : public QWidget {
public:
    explicit PatternView(QWidget* parent = nullptr);

    void setPattern(SparsityPattern pattern);
    [[nodiscard]] const SparsityPattern& pattern() const { return m_pattern; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    SparsityPattern m_pattern;
};

} // namespace solverscope
