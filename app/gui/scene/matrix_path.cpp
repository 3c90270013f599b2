#include "app/gui/scene/matrix_path.hpp"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace solverscope {

bool isMatrixPath(const QString& path) {
    static const QRegularExpression ending(R"(\.(mtx|mm|npy|npz|petsc|dat|bin|tar|tgz)(\.gz)?$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QFileInfo info(path);
    if (info.isDir()) {
        return false;
    }
    if (ending.match(path).hasMatch()) {
        return true;
    }
    // A pipe is left unread.
    QFile file(path);
    const QByteArray head =
        info.isFile() && file.open(QIODevice::ReadOnly) ? file.read(16) : QByteArray();
    // PETSc writes its class number with 32 or 64 bits.
    const QByteArray petsc = QByteArray::fromHex("00127b50");
    return head.startsWith("%%MatrixMarket") || head.startsWith(petsc) ||
           head.startsWith(QByteArray(4, '\0') + petsc);
}

} // namespace solverscope
