#include "app/cli/commands.hpp"
#include "app/cli/parser.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"

#include <cstdio>
#include <iostream>

int main(int argc, char** argv) {
    using namespace solverscope;
    failWritesOverSizeLimit();
    int exitCode = Unusable;
    try {
        exitCode = dispatch(argc, argv);
    } catch (const Cancelled&) {
        exitCode = Negative;
    } catch (const std::bad_alloc&) {
        std::cerr << "solverscope: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "solverscope: " << printable(error.what()) << "\n";
    }
    exitIfCancelled();
    if (std::fflush(stdout) != 0) {
        std::perror("solverscope: cannot write the result");
        return Unusable;
    }
    return exitCode;
}
