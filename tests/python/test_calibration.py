import math

import numpy as np
import pandas as pd
import pytest

import sulco


def plate_runs(seed):
    """Bekker's law with n = 0.9, kc = 2e4 and kphi = 1e6, and an error of 10 Pa in 1 kPa."""
    width, sinkage = (
        each.ravel() for each in np.meshgrid([0.05, 0.1, 0.2], np.linspace(0.005, 0.05, 10), indexing="ij")
    )
    pressure = (2e4 / width + 1e6) * sinkage**0.9 * np.random.default_rng(seed).normal(1, 0.01, 30)
    return pd.DataFrame({"width": width, "sinkage": sinkage, "pressure": pressure})


def test_a_fit_finds_the_soil_from_a_table_or_an_array():
    plates = plate_runs(0)
    fit = sulco.fit_soil(plates)
    assert (fit.soil.n, fit.soil.kc, fit.soil.kphi) == pytest.approx((0.9, 2e4, 1e6), rel=0.06)
    assert sorted(fit.changed) == ["kc", "kphi", "n"]
    assert np.sqrt(np.diag(fit.covariance)) == pytest.approx(fit.standard_errors)
    assert sulco.fit_soil(plates.to_numpy()) == fit
    assert sulco.fit_soil(plates[["pressure", "width", "sinkage"]]) == fit
    assert fit.replace() == fit


def test_an_empty_cell_in_a_table_is_refused():
    plates = plate_runs(0)
    plates.loc[4, "pressure"] = math.nan
    with pytest.raises(TypeError, match=r"\[4\].pressure is None"):
        sulco.fit_soil(plates)


def test_drawn_soils_have_the_fits_covariance():
    fit = sulco.fit_soil(plate_runs(0))
    soils = sulco.draw_soils(fit, 2000, seed=1)
    drawn = pd.DataFrame(soils)[fit.changed]
    assert drawn.std().to_numpy() == pytest.approx(fit.standard_errors, rel=0.06)
    correlation = fit.covariance / np.outer(fit.standard_errors, fit.standard_errors)
    assert drawn.corr().to_numpy() == pytest.approx(correlation, abs=0.06)
    assert soils[:3] == sulco.draw_soils(fit, 3, seed=1)


def test_the_classical_rig_sinks_as_bekkers_wheel_does():
    soil = sulco.Soil(n=1, kc=0, kphi=1e6)
    run = sulco.with_slip(sulco.WheelRun(sulco.Wheel(0.25, 0.2), load=300), 0.05)
    bekker = (3 * 300 / (0.2 * 2 * 1e6 * math.sqrt(0.5))) ** (2 / 3)
    assert sulco.slip_of(run) == pytest.approx(0.05)
    assert sulco.run_wheel(soil, run, sulco.RigDef(classical=True)).sinkage == pytest.approx(bekker, rel=0.1)
