#include "tests/widgets/qt_fixture.hpp"
#include "widgets/style/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QImage>
#include <QRegularExpression>

namespace solverscope::test {
namespace {

using StyleSheet = QtFixture;

// Some distributions package the plugin for SVG images apart. PNG is built into Qt.
TEST_F(StyleSheet, ItsImagesNeedNoPlugin) {
    int images = 0;
    for (const QRegularExpressionMatch& url :
         QRegularExpression(R"(url\((.*?)\))").globalMatch(qApp->styleSheet())) {
        QFile file(url.captured(1));
        ASSERT_TRUE(file.open(QIODevice::ReadOnly)) << url.captured(1).toStdString();
        EXPECT_FALSE(QImage::fromData(file.readAll(), "PNG").isNull());
        ++images;
    }
    EXPECT_GT(images, 0);
}

} // namespace
} // namespace solverscope::test
