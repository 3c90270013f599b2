#pragma once

#include "profiler/protocol/messages.hpp"
#include "solverscope/error.hpp"
#include "solverscope/problems.hpp"

#include <functional>
#include <limits>
#include <memory>
#include <vector>

namespace solverscope {

class Runner {
public:
    virtual ~Runner() = default;

    /// Builds what the prepared scope keeps, from the resident inputs. In that scope, it is called
    /// before the first solve, and again after each tearDown().
    virtual void setUp() = 0;
    virtual void tearDown() = 0;

    [[nodiscard]] virtual PrepareReply describe() const { return {}; }

    /// Needed if describe() gives a stopping norm.
    virtual void setTolerances(double /*rtol*/, double /*atol*/) {
        throw Error("this solver's tolerances are fixed when it is prepared");
    }

    /// Called once an array of the loaded problem has changed in place.
    virtual void refresh(UpdatedArray /*array*/) {}

    /// One solve, with everything that its scope makes a call pay for. `history` may be null.
    virtual Work call(History* history) = 0;

    /// Fills the last output with NaN, so that an answer which is not written cannot pass.
    virtual void poisonOutput() = 0;
    [[nodiscard]] virtual std::vector<double> output() = 0;

protected:
    static std::vector<double> poison(std::size_t n) {
        std::vector<double> values(n, std::numeric_limits<double>::quiet_NaN());
        return values;
    }
};

class Backend {
public:
    virtual ~Backend() = default;

    /// Does not touch the device.
    [[nodiscard]] virtual std::vector<Candidate> candidates() const = 0;

    /// Makes the device ready, or says why it cannot be used. The rest needs this to succeed.
    virtual std::optional<std::string> open(const HelloRequest& hello) = 0;

    /// Makes the problem resident. It outlives every runner made for it.
    virtual void load(const Problem& problem) = 0;
    /// Updates any resident copy after the loaded problem's b or values have changed in place.
    virtual void refresh() {}
    virtual std::unique_ptr<Runner> prepare(const PrepareRequest& request) = 0;

    /// Something that builds and destroys one part of a prepared candidate's set-up.
    virtual std::function<void()> probe(const PrepareRequest& prepared, Probe /*part*/) {
        throw Error(prepared.candidate + " has no set-up to probe");
    }

    virtual void fence() {}
    /// Called before the worker waits for its next request.
    virtual void rest() {}
    /// The peak memory of the processes, other than this one, that solve for it.
    virtual std::int64_t otherPeakBytes() { return 0; }
    virtual void pushRange(const char* /*name*/) {}
    virtual void popRange() {}

    [[nodiscard]] virtual double copyBytesPerSecond() const {
        throw Error("this candidate measures no bandwidth");
    }
    [[nodiscard]] virtual Identity identity() const = 0;
};

} // namespace solverscope
