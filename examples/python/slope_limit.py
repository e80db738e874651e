"""How steep a slope can a rover be trusted on? A fitted soil's uncertainty is carried through.

It leaves its results and pictures in the folder slope_limit. An argument gives the number of soils to draw.
"""

import math
import sys
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import sulco

# Put your own tests here, such as pd.read_csv("plates.csv"), with these columns in SI units. These are
# made up from a published sand, with an error of 8% on each run and 2% on each reading.
SAND = sulco.soils.ding_sand
random = np.random.default_rng(1)


def measured(values: np.ndarray) -> np.ndarray:
    return values * random.normal(1, 0.08) * random.normal(1, 0.02, len(values))


depths, travel = np.linspace(0.004, 0.04, 10), np.linspace(0.004, 0.06, 10)
plates = pd.concat(
    pd.DataFrame(
        {"width": width, "sinkage": depths, "pressure": measured(sulco.bekker_pressure(SAND, depths, width))}
    )
    for width in [0.05, 0.1, 0.2] * 3
)
shear = pd.concat(
    pd.DataFrame(
        {"pressure": load, "displacement": travel, "stress": measured(sulco.janosi_shear(SAND, load, travel))}
    )
    for load in [5e3, 15e3, 30e3] * 3
)

fit = sulco.fit_soil(plates, shear)
for name, error in zip(fit.changed, fit.standard_errors, strict=True):
    print(f"{name:14} {getattr(fit.soil, name):10.4g} ± {error:.2g}")


def slope_limit(case: dict[str, Any]) -> dict[str, float]:
    rover = sulco.with_grousers(sulco.rigid_chassis(), 24)
    curve = sulco.slope_curve(rover, case["soil"], cell=0.03, step=1 / 30, slopes=[0], max_slip=0.4)
    return {"limit": math.degrees(curve.steepest or 0)}


count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
cases = [{"soil": soil} for soil in sulco.draw_soils(fit, count, seed=1)]
limits = sulco.sweep(slope_limit, cases, out="slope_limit")["limit"]
print(f"The limit is {limits.median():.1f}°, and on 19 soils in 20 it is over {limits.quantile(0.05):.1f}°.")

sulco.plot.fit(fit, plates, shear).savefig("slope_limit/fit.png")
figure, axes = plt.subplots(layout="constrained")
axes.hist(limits, bins="auto")
axes.set(xlabel="steepest slope at a slip of 0.4 [°]", ylabel="soils")
figure.savefig("slope_limit/limits.png")
