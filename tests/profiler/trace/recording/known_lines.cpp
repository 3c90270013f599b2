// A library with line tables, which says where its own call stands.

namespace {

[[gnu::noinline]] void* returnAddress() {
    return __builtin_return_address(0);
}

[[gnu::always_inline]] inline void inlinedCaller(void** address) {
    *address = returnAddress();
}

} // namespace

/// Returns the line of the inlined call.
extern "C" [[gnu::visibility("default")]] int callFromKnownLine(void** address) {
    inlinedCaller(address);
    return __LINE__ - 1;
}

/// The linker puts its own start-up code between this function and the others.
extern "C" [[gnu::cold]] int coldFunction() {
    return 1;
}
