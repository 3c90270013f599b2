#include "profiler/collector/stacks/python_frames.hpp"

#include <algorithm>
#include <cstddef>

// The collector links no Python. As weak symbols, these are null in a program without one.
// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] int Py_IsInitialized();
[[gnu::weak]] int Py_AddPendingCall(int (*function)(void*), void* argument);
[[gnu::weak]] void Py_IncRef(void* object);
[[gnu::weak]] void Py_DecRef(void* object);
[[gnu::weak]] int PyGILState_Check();
[[gnu::weak]] int PyGILState_Ensure();
[[gnu::weak]] void PyGILState_Release(int state);
[[gnu::weak]] void* PyGILState_GetThisThreadState();
[[gnu::weak]] void* PyInterpreterState_Main();
[[gnu::weak]] void* PyInterpreterState_ThreadHead(void* interpreter);
[[gnu::weak]] void* PyThreadState_Next(void* thread);
[[gnu::weak]] void* PyThreadState_GetFrame(void* thread);
[[gnu::weak]] void* PyFrame_GetBack(void* frame);
[[gnu::weak]] void* PyFrame_GetCode(void* frame);
[[gnu::weak]] int PyFrame_GetLineNumber(void* frame);
[[gnu::weak]] void* PyObject_GetAttrString(void* object, const char* name);
[[gnu::weak]] const char* PyUnicode_AsUTF8(void* text);
[[gnu::weak]] void PyErr_Fetch(void** type, void** value, void** traceback);
[[gnu::weak]] void PyErr_Restore(void* type, void* value, void* traceback);
[[gnu::weak]] int PyGC_Disable();
[[gnu::weak]] int PyGC_Enable();
[[gnu::weak]] void _Py_DecRefShared(void* object);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

namespace solverscope {
namespace {

constexpr std::size_t kMostPythonFrames = 200;

std::string textAttribute(void* object, const char* name) {
    void* value = PyObject_GetAttrString(object, name);
    const char* text = value != nullptr ? PyUnicode_AsUTF8(value) : nullptr;
    std::string copy = text != nullptr ? text : "";
    Py_DecRef(value);
    return copy;
}

} // namespace

const void* PythonFrames::interpreterAddress() {
    return reinterpret_cast<const void*>(Py_IsInitialized);
}

// Only a build without the global lock has the last function, and its frames cannot be read safely.
bool PythonFrames::running() {
    return PyGC_Disable != nullptr && _Py_DecRefShared == nullptr && Py_IsInitialized() != 0;
}

PythonFrames::Thread PythonFrames::callingThread() {
    return running() ? PyGILState_GetThisThreadState() : nullptr;
}

bool PythonFrames::holdsLock() {
    return PyGILState_Check() != 0;
}

bool PythonFrames::callOnMainThread(int (*function)(void*), void* argument) {
    return running() && Py_AddPendingCall(function, argument) == 0;
}

bool PythonFrames::isAlive(Thread thread) {
    Thread known = PyInterpreterState_ThreadHead(PyInterpreterState_Main());
    while (known != nullptr && known != thread) {
        known = PyThreadState_Next(known);
    }
    return known != nullptr;
}

/// The code object is never released, so that no other can get its address.
const PythonCode* PythonFrames::describe(void* code) {
    const auto [entry, isNew] = m_codes.try_emplace(code);
    if (isNew) {
        Py_IncRef(code);
        entry->second = {textAttribute(code, "co_filename"), textAttribute(code, "co_name")};
    }
    return &entry->second;
}

std::vector<PythonFrame> PythonFrames::framesOf(Thread thread) {
    std::vector<PythonFrame> frames;
    if (!running()) {
        return frames;
    }
    const int state = PyGILState_Ensure();
    // Reading a frame allocates, which must neither free tensors nor lose a pending exception.
    const bool collecting = PyGC_Disable() != 0;
    void *type = nullptr, *value = nullptr, *traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    void* frame = isAlive(thread) ? PyThreadState_GetFrame(thread) : nullptr;
    while (frame != nullptr) {
        void* code = PyFrame_GetCode(frame);
        frames.push_back({describe(code), std::max(PyFrame_GetLineNumber(frame), 0)});
        Py_DecRef(code);
        void* caller = frames.size() < kMostPythonFrames ? PyFrame_GetBack(frame) : nullptr;
        Py_DecRef(frame);
        frame = caller;
    }
    PyErr_Restore(type, value, traceback);
    if (collecting) {
        PyGC_Enable();
    }
    PyGILState_Release(state);
    std::ranges::reverse(frames);
    return frames;
}

} // namespace solverscope
