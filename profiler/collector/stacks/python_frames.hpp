#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace solverscope {

/// What stands behind a PythonFrame. It lives as long as the process.
struct PythonCode {
    std::string file;
    std::string function;
};

struct PythonFrame {
    const PythonCode* code;
    int line;
};

/// Reads the stacks of the CPython interpreter in this process, from version 3.10 on, through its
/// public functions.
class PythonFrames {
public:
    /// A thread as the interpreter knows it.
    using Thread = void*;

    /// An address in the interpreter's own code, or null if the program has none.
    static const void* interpreterAddress();

    /// Null unless Python runs, and knows the calling thread.
    static Thread callingThread();

    static bool holdsLock();

    /// Has the main thread call the function between two of its instructions. It must return 0.
    static bool callOnMainThread(int (*function)(void*), void* argument);

    /// Takes the interpreter's lock, and gives the frames of the thread from the outermost on. A
    /// thread that waits for that lock while Python shuts down is unwound, so no caller may be
    /// noexcept.
    std::vector<PythonFrame> framesOf(Thread thread);

private:
    static bool running();
    static bool isAlive(Thread thread);
    const PythonCode* describe(void* code);

    std::unordered_map<void*, PythonCode> m_codes; ///< Guarded by the interpreter's lock.
};

} // namespace solverscope
