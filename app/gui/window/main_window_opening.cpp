// The ways in which evidence and traces get into the window.

#include "app/gui/window/main_window.hpp"

#include "app/gui/pages/plan/cases_card.hpp"
#include "app/gui/pages/plan/plan_page.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/window/page_rail.hpp"
#include "widgets/controls/banner.hpp"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QStackedWidget>

namespace solverscope {

void MainWindow::openPaths(const QStringList& paths) {
    const Scene opened = sceneAt(paths);
    if (!opened.folders.isEmpty()) {
        openEvidence(opened.folders);
    }
    if (!opened.traces.empty()) {
        m_traces->add(opened.traces);
    }
}

void MainWindow::openEvidence(const QStringList& paths) {
    m_following = false;
    m_banner->hide();
    m_results->open(paths);
    m_pages->setCurrentWidget(m_results);
}

void MainWindow::showScene(const Scene& scene) {
    m_banner->hide();
    if (!scene.folders.isEmpty()) {
        m_following = false;
        m_results->showScene(scene);
    }
    if (!scene.traces.empty()) {
        m_traces->showScene(scene);
    }
    m_rail->showPage(scene.showsEvidence() ? "results"
                     : scene.showsTraces() ? "traces"
                                           : scene.show);
}

Scene MainWindow::scene() const {
    Scene now{.show = m_rail->pageName()};
    m_results->describe(now);
    m_traces->describe(now);
    return now;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList others;
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString path = url.toLocalFile();
        if (path.endsWith(".mtx") || path.endsWith(".mtx.gz")) {
            m_plan->cases().addCase(path);
            m_pages->setCurrentWidget(m_plan);
        } else {
            others << path;
        }
    }
    openPaths(others);
}

void MainWindow::chooseEvidence() {
    chooseEvidenceBeside({});
}

void MainWindow::chooseEvidenceBeside(const QStringList& paths) {
    const QString folder =
        QFileDialog::getExistingDirectory(this, "Open an evidence folder", evidenceHome());
    if (!folder.isEmpty()) {
        openEvidence(paths + QStringList(folder));
    }
}

} // namespace solverscope
