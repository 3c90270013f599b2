#pragma once

#include "widgets/boxes/boxes.hpp"

#include <QAbstractScrollArea>

namespace solverscope {

/// A picture of boxes that scrolls. The pointer and the arrows move among those with details.
class BoxView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit BoxView(const QString& name, QWidget* parent = nullptr);

    /// An empty layout shows nothing.
    void setBoxes(BoxLayout layout);
    [[nodiscard]] const BoxPicture& picture() const { return m_picture; }

    /// Scrolls to a box of picture(), and returns where it then is in the viewport.
    QRect bringIntoView(const PictureBox& box);

signals:
    /// Backspace or Esc.
    void backWanted();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrange();
    [[nodiscard]] QPoint origin() const;
    [[nodiscard]] const PictureBox* boxAt(QPoint pixel) const;
    [[nodiscard]] const PictureBox* neighbour(QPoint direction) const;
    void moveCursor(const PictureBox* box);
    void act(bool open) const;

    BoxLayout m_layout;
    BoxPicture m_picture;
    const PictureBox* m_cursor = nullptr;
    const PictureBox* m_hovered = nullptr;
};

} // namespace solverscope
