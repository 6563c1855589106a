"""Draws the turn total at which to bank, by both scores, as boundary.png. Needs matplotlib."""

import matplotlib.pyplot as plt

import setaside

rules = setaside.Rules("boxed")
bank_at, target = setaside.boundary(rules), rules["target"]

figure, axes = plt.subplots(2, 3, figsize=(11, 6.5), sharex=True, sharey=True, layout="constrained")
for dice, (plot, totals) in enumerate(zip(axes.flat, bank_at, strict=True), start=1):
    image = plot.imshow(
        totals.T, origin="lower", extent=(0, target, 0, target), norm="log", vmin=50, vmax=target
    )
    plot.set_title(f"{dice} left to roll")
figure.supxlabel("your score")
figure.supylabel("their score")
figure.colorbar(image, ax=axes, label="bank at")
figure.savefig("boundary.png")
print("Wrote boundary.png.")
