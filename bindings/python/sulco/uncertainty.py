"""Soils that a fit's measurements allow."""

import numpy as np

from sulco._core import Error, Soil, SoilFit

_LIMITS = {"n": (0.05, 3), "cohesion": (0, np.inf), "friction": (0, np.radians(80))}


def draw_soils(fit: SoilFit, count: int, seed: int | np.random.Generator | None = None) -> list[Soil]:
    """Draws soils at random from a fit's covariance, for a Monte Carlo study.

    A change of `n` is made up for by a factor on both moduli, and not by a sum. So what is drawn from a
    normal distribution is the logarithm of `kphi`, and `kc` as a share of it. The shear modulus is also drawn
    by its logarithm, and `n`, cohesion and friction are kept within their ranges.
    """
    if fit.covariance.size == 0:
        raise Error("the fit has no covariance, since its tests had no reading to spare")
    names = fit.changed
    best = np.array([getattr(fit.soil, name) for name in names])
    logarithms = np.isin(names, ["kphi", "shear_modulus"]) & (best > 0)
    # The derivatives of what is drawn by the fields.
    jacobian = np.diag(1 / np.where(logarithms, best, 1))
    kc_follows = {"kc", "kphi"} <= set(names) and fit.soil.kphi > 0
    if kc_follows:
        jacobian[names.index("kc"), names.index("kphi")] = -fit.soil.kc / fit.soil.kphi

    # Through correlations, since the variances are many powers of ten apart.
    covariance = jacobian @ fit.covariance @ jacobian.T
    spread = np.sqrt(np.diag(covariance)) + 1e-150
    correlation = covariance / np.outer(spread, spread)
    steps = spread * np.random.default_rng(seed).multivariate_normal(0 * best, correlation, count)

    values = np.where(logarithms, best * np.exp(steps * logarithms), best + steps)
    fields = {
        name: np.clip(column, *_LIMITS.get(name, (-np.inf, np.inf)))
        for name, column in zip(names, values.T, strict=True)
    }
    if kc_follows:
        fields["kc"] *= fields["kphi"] / fit.soil.kphi
    return [fit.soil.replace(**{name: fields[name][i] for name in names}) for i in range(count)]
