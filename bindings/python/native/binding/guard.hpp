#pragma once
// Keeps a simulation safe while the GIL is released, and while it calls back into Python.
#include <memory>
#include <type_traits>

#include "binding/record.hpp"
#include "sulco/core/workers.hpp"
#include "sulco/terrain/definition.hpp"

namespace sulco::python {

/// Lets other Python threads run for as long as it lasts. Touch no Python object meanwhile.
class WithoutGil {
public:
    WithoutGil() : thread_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() noexcept(false);

private:
    PyThreadState* thread_;
};

template <std::invocable Work>
auto without_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

/// A Python function of (x, y) that a terrain calls, from any thread.
class Callback;

/// Admits one call at a time, and passes on what a terrain's callbacks raised. The GIL protects its members.
class Guard {
public:
    /// Watches the Python functions in a definition.
    void watch(const TerrainDef& def);

    /// Calls `work`, which must return no reference into what is guarded.
    template <std::invocable Work>
    auto operator()(const Work& work) {
        const Turn turn(*this);
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            check();
        } else {
            auto result = work();
            check();
            return result;
        }
    }

private:
    struct Turn {
        explicit Turn(Guard& of);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { guard.busy_ = false; }

        Guard& guard;
    };

    void check();

    bool busy_ = false;
    bool spoilt_ = false;
    std::vector<std::shared_ptr<Callback>> callbacks_;
};

/// A simulation that Python holds. Copies share it.
template <class Value>
class Guarded {
public:
    /// @param make Gives a `Result<Value>`, and runs without the GIL.
    template <std::invocable Make>
    Guarded(const TerrainDef& def, const Make& make) : guard_(std::make_shared<Guard>()) {
        guard_->watch(def);
        value_ = std::make_shared<Value>(take((*guard_)([&] { return without_gil(make); })));
    }

    /// A part of another, under the same guard.
    template <class Whole>
    Guarded(const Guarded<Whole>& whole, std::shared_ptr<Value> part)
        : guard_(whole.guard_), value_(std::move(part)) {}

    /// A member of another, or something that it owns for life.
    template <class Whole, std::invocable<Whole&> Select>
    Guarded(const Guarded<Whole>& whole, const Select& select)
        : guard_(whole.guard_), value_(whole.value_, &select(*whole.value_)) {}

    /// Before it is given another terrain.
    void watch(const TerrainDef& def) const { guard_->watch(def); }

    /// For short work that shares nothing out to other threads.
    template <std::invocable<Value&> Work>
    auto use(const Work& work) const {
        return (*guard_)([&] { return work(*value_); });
    }

    /// For all other work. It runs without the GIL.
    template <std::invocable<Value&> Work>
    auto run(const Work& work) const {
        return (*guard_)([&] { return without_gil([&] { return work(*value_); }); });
    }

private:
    template <class>
    friend class Guarded;

    std::shared_ptr<Guard> guard_;
    std::shared_ptr<Value> value_;
};

/// `HeightFunction` and `SoilFunction`.
template <class Answer>
struct Convert<std::function<Answer(Vec2)>> {
    static constexpr auto name =
        const_name("collections.abc.Callable[[float, float], ") + Convert<Answer>::name + const_name("]");

    static bool matches(nb::handle value) { return PyCallable_Check(value.ptr()) != 0; }
    static nb::object write(const std::function<Answer(Vec2)>& function);
    static std::function<Answer(Vec2)> read(nb::handle value, const Path& path);
};

/// @param workers How many threads, or with none, one for each core that the process may use.
ParallelFor workers_of(std::optional<int> workers);

}  // namespace sulco::python
