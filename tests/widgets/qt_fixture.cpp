#include "tests/widgets/qt_fixture.hpp"

#include "widgets/style/theme.hpp"

#include <QApplication>
#include <QTextDocumentFragment>

#include <memory>

void PrintTo(const QString& text, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << '"' << text.toStdString() << '"';
}

namespace solverscope::test {
namespace {

std::unique_ptr<QApplication> application;

} // namespace

void QtFixture::SetUpTestSuite() {
    static const TempDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_CONFIG_HOME", (home / "config").c_str());
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    static int count = 1;
    static std::string name = "test";
    static char* arguments[] = {name.data(), nullptr};
    application = std::make_unique<QApplication>(count, arguments);
    applyTheme(lightTheme());
}

void QtFixture::TearDownTestSuite() {
    application.reset();
}

std::string shownText(const QString& tooltip) {
    return QTextDocumentFragment::fromHtml(tooltip).toPlainText().toStdString();
}

} // namespace solverscope::test
