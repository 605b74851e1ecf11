"""The chart of the chance of each damage."""

from collections import defaultdict
from itertools import accumulate

from tangent_builder.dice.distribution import Distribution
from tangent_builder.text import percent
from tangent_builder.ui.kit.charts import Chart
from tangent_builder.ui.kit.plot import Series

_MOST_BARS = 90
_TAIL = 0.001


class DamageChart(Chart):
    def __init__(self) -> None:
        super().__init__("Chance of each damage", "Damage", "%")

    def show_damage(self, damage_chart: Distribution, unit: str = "Damage") -> None:
        """No damage is left out, and so are the thin ends: either would flatten the rest."""
        harms = [(damage, chance) for damage, chance in damage_chart.items() if damage > 0 and chance > 0]
        harm = damage_chart.at_least(1)
        sums, edge = accumulate(chance for _, chance in harms), harm * _TAIL
        kept = [
            (damage, chance)
            for (damage, chance), up_to in zip(harms, sums, strict=True)
            if up_to > edge and up_to - chance < harm - edge
        ]
        width = (kept[-1][0] - kept[0][0]) // _MOST_BARS + 1 if kept else 1
        bars: dict[int, float] = defaultdict(float)
        for damage, chance in kept:
            bars[damage - (damage - 1) % width] += 100 * chance
        summary = f"No damage: {percent(1 - harm)}."
        if harms:
            summary += (
                f" Otherwise {harms[0][0]} to {harms[-1][0]}, {damage_chart.mean / harm:.1f} on average."
            )
        across = f"{unit}, in steps of {width}" if width > 1 else unit
        self.show_series([Series("Chance", bars)], summary, bars=True, across=across)
