#pragma once
#include <cmath>

namespace sulco::detail {

/// A step's entry in the ledger [J].
struct StepEnergies {
    double kinetic = 0;
    double spurious = 0;      ///< Gained with no real force behind it.
    double carried_over = 0;  ///< The part of `spurious` that came from moving the links in the step before.
};

/// Keeps count of the energy that the steps' own errors make up or lose.
///
/// Centrifugal forces are explicit, and left alone they would slowly wind up a linkage that has no damping.
/// So while the account is overdrawn the steps are *dissipative*: they hand each link's momentum on as it is
/// and let the joints take out what does not fit, which can only lose energy.
struct EnergyLedger {
    double credit = 0;     ///< [J]
    double overdraft = 0;  ///< How far below 0 the credit may be [J].

    [[nodiscard]] bool overdrawn() const { return credit < -overdraft; }

    void enter(const StepEnergies& step, double dt) {
        constexpr double memory = 3;  // [s] Long enough for the errors of one swing to cancel.
        credit = credit / (1 + dt / memory) - step.spurious;
        if (std::abs(credit) < 1e-30) credit = 0;
        // The account stands at the middle of a step, by when the links have made half of their next move.
        overdraft = 1e-4 * step.kinetic + 1e-20 - step.carried_over / 2;
    }
};

}  // namespace sulco::detail
