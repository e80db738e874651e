"""Which wheel should a 120 kg lunar rover have? Each is run on the test bed, and weighed against its mass.

It leaves its results and pictures in the folder wheel_trade, and run again it only draws them.
"""

import math
from typing import Any

import matplotlib.pyplot as plt

import sulco

LOAD = 120 * 1.62 / 4  # On one wheel [N].
MOON = sulco.RigDef(gravity="moon")


def run_of(case: dict[str, Any]) -> sulco.WheelRun:
    return sulco.WheelRun(sulco.Wheel(case["radius"], case["width"], case["grousers"]), LOAD)


def try_wheel(case: dict[str, Any]) -> dict[str, float]:
    """Engineers compare wheels by what they pull at a slip of 0.2."""
    result = sulco.run_wheel("lunar_regolith", sulco.with_slip(run_of(case), 0.2), MOON)
    skin = 2 * math.pi * case["radius"] * (case["width"] + case["radius"] / 2)  # A drum and a disc [m²].
    grousers = case["grousers"] * case["width"] * case["radius"] / 15
    return {
        "mass": 2700 * 0.002 * (skin + grousers),  # In 2 mm of aluminium.
        "slope": math.degrees(math.atan(result.pull / LOAD)),
        "sinkage": result.sinkage,
    }


cases = sulco.grid(radius=[0.1, 0.15, 0.2, 0.25], width=[0.06, 0.1, 0.16], grousers=[0, 24])
table = sulco.sweep(try_wheel, cases, out="wheel_trade").sort_values("mass")

# Those that no lighter wheel beats.
best = table[table["slope"] == table["slope"].cummax()]
print(best.drop(columns="error").round(3).to_string(index=False))

figure, axes = plt.subplots(layout="constrained")
for grousers, wheels in table.groupby("grousers"):
    axes.scatter(wheels["mass"], wheels["slope"], label=f"{grousers} grousers")
axes.plot(best["mass"], best["slope"], "k:", label="the best for their mass")
axes.set(xlabel="a wheel's mass [kg]", ylabel="slope at a slip of 0.2 [°]")
axes.legend()
figure.savefig("wheel_trade/trade.png")

curves = {
    f"{case['radius']} × {case['width']} m": sulco.slip_curve("lunar_regolith", run_of(case), rig=MOON)
    for case in best.iloc[[len(best) // 2, -1]].to_dict("records")
}
sulco.plot.slip_curves(curves).savefig("wheel_trade/slip.png")
