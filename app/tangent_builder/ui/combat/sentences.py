"""What the odds and a duel come to, in words."""

from tangent_builder.combat.odds.duel import Duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import Odds
from tangent_builder.text import counted, percent

FLAT = 0.01
"""A line that stays below this chance lies on the chart's axis."""


def about_odds(names: tuple[str, str], odds: Odds) -> str:
    one, other = names
    if not (odds.hit or odds.harm):
        return f"{one} cannot hit {other} with this attack."
    hits = f"{one} hits {other} {percent(odds.hit, 0)} of the time"
    if not odds.harm:
        return f"{hits}, but nothing gets through."
    harm = f"about {odds.mean / odds.harm:.0f} damage"
    if percent(odds.harm, 0) == percent(odds.hit, 0):
        return f"{hits}, for {harm}."
    return f"{hits}; {percent(odds.harm, 0)} of attacks do harm, for {harm}."


def about_duel(names: tuple[str, str], duel: Duel) -> str:
    within = f"within {counted(len(duel.first_down), 'round')}"
    down, winner = max(
        zip((duel.second_down, duel.first_down), names, strict=True), key=lambda each: each[0][-1]
    )
    if down[-1] < FLAT:
        return f"A stalemate: neither is likely to fall {within}."
    usual = next(turn for turn, chance in enumerate(down, 1) if chance >= down[-1] / 2)
    return f"{winner} wins {percent(down[-1])} of duels, typically in round {usual}."


def why_no_win(name: str, other: str, side: Side, mean: float) -> str:
    """For a side whose foe's line is flat. `mean` is the damage of its first attack in a round."""
    if not side.actions:
        return f"{name} makes no attack, so {other} stays up."
    if not mean:
        return f"{name} cannot harm {other}."
    amount = f"{mean:.1f}" if mean >= 0.1 else "under 0.1"
    return f"{name} averages {amount} damage an attack and needs {side.to_fell} to win."
