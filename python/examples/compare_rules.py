"""Compares twenty rule sets by the first player's edge, their length and how much skill matters."""

import itertools

import pandas as pd

import setaside

rows = []
presets, targets = ["core", "boxed", "kcd", "ten-thousand", "greed"], [2000, 3000, 4000, 5000]
for preset, target in itertools.product(presets, targets):
    rules = setaside.Rules(preset, target=target)
    perfect = setaside.simulate(["optimal", "optimal"], rules, games=1000)
    mixed = setaside.simulate(["optimal", "bank-at:300"], rules, games=4000)
    rows.append(
        {
            "rules": rules.name,
            "first_edge": setaside.solve(rules).chances[0] - 0.5,
            "turns": perfect.mean_turns,
            "skill_edge": mixed.players[0].wins - 0.5,
        }
    )

print(pd.DataFrame(rows).sort_values("skill_edge", ascending=False).round(3).to_string(index=False))
