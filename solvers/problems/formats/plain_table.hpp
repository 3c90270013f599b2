#pragma once

// Numbers with no banner, as NumPy's savetxt, MATLAB's writematrix or Julia's writedlm write them.

#include "solvers/problems/input/fields.hpp"
#include "solvers/problems/input/text_start.hpp"

namespace solverscope {

/// Calls `take(number)` for each number from `start` on, and `endRow(line, count)` after each line
/// that has some.
template <class Take, class EndRow>
void readPlainRows(InputFile& file, const TextStart& start, Take take, EndRow endRow) {
    std::string_view line = start.line;
    std::int64_t numbers = 0;
    do {
        for (Fields fields(file, line); !fields.atEnd(); ++numbers) {
            take(fields.number());
            file.countEntries(1);
        }
        if (numbers > 0 && !file.lineContinues()) {
            endRow(line, numbers);
            numbers = 0;
        }
    } while (file.nextLine(line));
}

} // namespace solverscope
