#include "binding/guard.hpp"

#include <chrono>
#include <exception>
#include <thread>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/thread_pool.hpp"

namespace sulco::python {
namespace {

/// Before 3.14, Python ends a daemon thread that asks for the GIL at exit by unwinding its stack, which
/// aborts in C++ frames. This parks the thread until the process is gone, as later releases do.
template <std::invocable Acquire>
void or_park(const Acquire& acquire) {
    struct Parking {
        bool needed = true;
        ~Parking() {
            while (needed) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } parking;
    acquire();
    parking.needed = false;
}

}  // namespace

WithoutGil::~WithoutGil() noexcept(false) {
    or_park([this] { PyEval_RestoreThread(thread_); });
}

class Callback {
public:
    explicit Callback(nb::handle function) : function_(function.inc_ref()) {}
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;
    ~Callback() {
        with_gil([this] { function_.dec_ref(); });
    }

    [[nodiscard]] nb::object function() const { return nb::borrow(function_); }
    [[nodiscard]] const std::exception_ptr& failure() const { return failure_; }

    /// No exception may pass through a step. So once it has raised one, it answers 0.
    template <class Answer>
    Answer ask(Vec2 point) {
        Answer answer = 0;
        with_gil([&] {
            if (failure_) return;
            try {
                answer = from_python<Answer>(function_(point.x, point.y), {"the function's answer"});
            } catch (const std::exception&) {
                failure_ = std::current_exception();
            }
        });
        return answer;
    }

private:
    template <std::invocable Work>
    static void with_gil(const Work& work) {
        or_park([&] {
            const PyGILState_STATE state = PyGILState_Ensure();
            work();
            PyGILState_Release(state);
        });
    }

    nb::handle function_;
    std::exception_ptr failure_;
};

namespace {

template <class Answer>
struct Asking {
    std::shared_ptr<Callback> callback;

    Answer operator()(Vec2 point) const { return callback->ask<Answer>(point); }
};

template <class Answer>
const std::shared_ptr<Callback>& callback_of(const std::function<Answer(Vec2)>& function) {
    return function.template target<Asking<Answer>>()->callback;
}

}  // namespace

template <class Answer>
nb::object Convert<std::function<Answer(Vec2)>>::write(const std::function<Answer(Vec2)>& function) {
    return callback_of(function)->function();
}

template <class Answer>
std::function<Answer(Vec2)> Convert<std::function<Answer(Vec2)>>::read(nb::handle value,
                                                                       const Path& /*path*/) {
    return Asking<Answer>{std::make_shared<Callback>(value)};
}

template struct Convert<HeightFunction>;
template struct Convert<SoilFunction>;

void Guard::watch(const TerrainDef& def) {
    std::erase_if(callbacks_, [](const auto& callback) { return callback.use_count() == 1; });
    if (const auto* heights = std::get_if<HeightFunction>(&def.surface))
        callbacks_.push_back(callback_of(*heights));
    if (const auto* soils = std::get_if<SoilFunction>(&def.soil_layout))
        callbacks_.push_back(callback_of(*soils));
}

Guard::Turn::Turn(Guard& of) : guard(of) {
    if (guard.busy_)
        throw std::runtime_error(
            "this simulation is in the middle of a call: use it from one thread at a time, "
            "and not from its own terrain's functions");
    if (guard.spoilt_)
        throw std::runtime_error(
            "a function of this terrain has raised an exception, so a part of its ground "
            "is unknown: make it anew");
    guard.busy_ = true;
}

void Guard::check() {
    for (const auto& callback : callbacks_) {
        if (!callback->failure()) continue;
        spoilt_ = true;
        std::rethrow_exception(callback->failure());
    }
}

ParallelFor workers_of(std::optional<int> workers) {
    const int count = workers ? *workers : std::min(nb::cast<int>(support("cores")()), max_workers);
    take(detail::Require().within("workers", count, 1, max_workers).result());
    return thread_pool(count);
}

}  // namespace sulco::python
