"""Will this kill the party? The fight as it stands, simulated from a seed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import sqrt
from typing import NamedTuple

from tangent_builder.combat.odds.battle import Aim, AttackSeries, Battle, Contender, Squad
from tangent_builder.combat.odds.duel import CONFIDENCE, MOST_ROUNDS
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play
from tangent_builder.text import counted, either, percent

from .fight import Combatant, Fight
from .grid import Threat, best_threat, choices, refuse_too_varied, steady, threat_of

TRIALS = 2_500
"""Enough for a margin of 2 points, whatever the chance."""
MOST_ATTACKS = 6_000_000
"""In all trials. A long fight has fewer of them, and a wider margin to show for it."""
_FIRST_TRIALS, _INSTALMENT = 40, 40_000


class Forecast(NamedTuple):
    wins: tuple[float, ...]
    """By side."""
    margin: float
    """The most that any of `wins` is off, 19 times in 20."""
    rounds: float
    """The mean. An undecided fight counts as the longest."""
    down: dict[str, float]
    """By the key of each fighter, the chance that it is down at the end."""
    trials: int
    final: bool

    @property
    def undecided(self) -> float:
        return max(round(1 - sum(self.wins), 12), 0.0)


def forecast(fight: Fight, seed: int = 0, trials: int = TRIALS) -> Forecast:
    """Raises ScenarioError."""
    *_, last = forecasts(fight, seed, trials)
    return last


def forecasts(fight: Fight, seed: int = 0, trials: int = TRIALS) -> Iterator[Forecast]:
    """A first estimate, then better ones, a few hundredths of a second apart. Raises ScenarioError."""
    battle, due = _battle(fight, seed), 0
    while True:
        battle.fight_once()
        final = battle.trials >= trials or battle.attacks >= MOST_ATTACKS * trials // TRIALS
        if final or (
            battle.attacks >= due and (battle.trials >= _FIRST_TRIALS or battle.attacks >= _INSTALMENT)
        ):
            due = battle.attacks + _INSTALMENT
            yield _so_far(fight, battle, final=final)
        if final:
            return


def verdict_of(fight: Fight, found: Forecast) -> str:
    """The forecast in a sentence, from the party's side."""
    name, chance = fight.side_names[fight.party], percent(found.wins[fight.party], 0)
    if found.undecided >= 0.5:
        return f"{name}: wins {chance} of the time. Most fights never end, since too little gets through."
    return f"{name}: wins {chance} of the time, in about {counted(max(round(found.rounds), 1), 'round')}."


def assumptions(fight: Fight) -> list[str]:
    sides = [
        (name, side)
        for name, side in zip(fight.side_names, fight.encounter.sides, strict=True)
        if side.fighters
    ]
    aiming = {"focused": "all attack whichever foe falls soonest", "spread": "each picks a foe at random"}
    return [
        *(line for each in fight.combatants.values() if not each.out for line in _about(fight, each)),
        "The next full round is fought first, in the order that was rolled."
        if _order_is_known(fight)
        else "Initiative is rolled once in each fight, and a squad or a companion shares it.",
        *(
            f"{name}: {aiming[side.fire]}, with {'short bursts' if side.bursts else 'single shots'}. "
            f"An area attack catches {side.caught}."
            for name, side in sides
        ),
        "Each uses its best attack with every action, at short range or in melee. Grenades are kept back.",
        "Defenses run out, fields drain and recharge, and new wounds bleed.",
        "Weapons are reloaded between turns. Nobody runs out of ammunition or Essence.",
        "Nobody moves, takes cover, heals, flees or spends Karma. Limbs and Wild Shots are left out.",
        "Stances and lasting conditions hold, and none is added. A timed one costs only the turns it stops.",
        f"A fighter is down at 0 Health or Structure. After {MOST_ROUNDS} rounds a fight is undecided.",
    ]


def caveats(fight: Fight) -> list[str]:
    """Where the odds are likely to be far off. Like the duel, they count no lost turn and no grenade."""
    found = []
    for _, entrant in fight.encounter.entrants():
        if not (now := next((each.now for each in fight.members(entrant) if not each.out), None)):
            continue
        name, used = fight.name_of(entrant), choices(now, entrant.attack)
        if stuns := _stunning(now):
            found.append(
                f"{name} is stronger than shown: the turns that foes lose to {either(stuns)} are not counted."
            )
        if spent := next((now.uses.get(each.supply) for each in used if each.supply), None):
            found.append(
                f"{name} is weaker than shown: {spent.name} never runs out here, and it has {spent.now}."
            )
        elif used and (main := now.fighter.attacks[0]).supply and main.rank > max(each.rank for each in used):
            found.append(f"{name} is stronger than shown: {main.name} is kept back, since it runs out.")
    return found


def _stunning(fighter: CharacterInPlay) -> list[str]:
    """The names of the weapons and powers that do so with no need of a critical hit."""
    ways = [(each.name, each.weapon.riders) for each in fighter.attacks]
    ways += [(each.name, each.riders) for each in fighter.powers]
    stopping = {each.id for each in fighter.book.conditions.values() if each.stops_actions}
    names = (
        name for name, riders in ways if any(r.condition in stopping and r.on != "critical" for r in riders)
    )
    return list(dict.fromkeys(names))


def _about(fight: Fight, who: Combatant) -> Iterator[str]:
    if who.crew:
        owner = fight.combatants[who.crew].name
        yield (
            f"{owner} attacks with {who.name} or without it, whichever does more, and can be attacked as if "
            f"outside it. {who.name} is out of the fight once {owner} is down."
        )
    for each in who.now.profile.conditions:
        timed = each.index is not None and who.now.state.conditions[each.index].rounds
        if each.entry.damage or each.entry.fatal:
            yield f"What {each.name} still does to {who.name} is not counted."
        elif each.entry.stops_actions and not timed:
            yield f"{who.name} never acts, since {each.name} has no time set."


def _so_far(fight: Fight, battle: Battle, *, final: bool) -> Forecast:
    trials = battle.trials
    wins = tuple(battle.wins.get(side, 0) / trials for side in range(len(fight.encounter.sides)))
    down = {key: times / trials for key, times in zip(fight.combatants, battle.down, strict=True)}
    margin = max(_margin(chance, trials) for chance in wins)
    return Forecast(wins, margin, battle.rounds / trials, down, trials, final)


def _margin(chance: float, trials: int) -> float:
    """To the far end of Wilson's interval, which does not shrink to nothing at 0 or 1."""
    spread = CONFIDENCE**2 / trials
    half = sqrt(spread * chance * (1 - chance) + spread**2 / 4)
    return (abs(0.5 - chance) * spread + half) / (1 + spread)


def _order_is_known(fight: Fight) -> bool:
    return bool(fight.order) and all(each.key in fight.saved.initiative for each in fight.order)


def _battle(fight: Fight, seed: int) -> Battle:
    fighters = [(each, _steady(fight, each)) for each in fight.combatants.values()]
    if len({each.side for each, _ in fighters}) < 2:
        raise ScenarioError("A fight needs fighters on two sides.")
    refuse_too_varied([(each, now) for each, now in fighters if not each.out])
    threats = [_threats(fight, each, now, fighters) for each, now in fighters]
    focus = {side: _rounds_to_fell(side, fighters, threats) for side in {each.side for each, _ in fighters}}
    contenders = [
        _contender(fight, each, now, mine, focus[each.side], [now for _, now in fighters])
        for (each, now), mine in zip(fighters, threats, strict=True)
    ]
    return Battle(
        fight.book, _crewed(fight, contenders, threats), _squads(fight), seed, in_order=_order_is_known(fight)
    )


def _steady(fight: Fight, who: Combatant) -> CharacterInPlay:
    """What passes for its crew passes for a vehicle too."""
    crew = steady(fight.combatants[who.crew].now) if who.crew else None
    return steady((crew and companion_in_play(crew, who.entrant.companion, who.now.state)) or who.now)


def _squads(fight: Fight) -> list[Squad]:
    """Until the order is known, a companion shares its owner's roll (K3)."""
    places, known = {key: place for place, key in enumerate(fight.combatants)}, _order_is_known(fight)
    squads: dict[str, list[int]] = {}
    for each in fight.order:
        leader = each if known else fight.leader_of(each)
        squads.setdefault(leader.fighter_keys[0], []).extend(places[one.key] for one in fight.members(each))
    return [Squad(each, fight.combatants[key].now.stat("initiative").number) for key, each in squads.items()]


def _crewed(fight: Fight, contenders: list[Contender], threats: list[dict[int, Threat]]) -> list[Contender]:
    """An owner has one turn, for whichever does the most of its own weapons and its vehicles'."""
    fighters, found = list(fight.combatants.values()), list(contenders)
    for crew, owner in enumerate(fighters):
        if vehicles := [place for place, each in enumerate(fighters) if each.crew == owner.key]:
            ranked = sorted(
                [crew, *vehicles], key=lambda at: -sum(t.in_a_crowd for t in threats[at].values())
            )
            for rank, at in enumerate(ranked):
                found[at] = replace(
                    found[at],
                    idle=max(found[at].idle, found[crew].idle),
                    crew=None if at == crew else crew,
                    gives_way_to=ranked[:rank],
                )
    return found


def _threats(
    fight: Fight, who: Combatant, now: CharacterInPlay, fighters: list[tuple[Combatant, CharacterInPlay]]
) -> dict[int, Threat]:
    """By the place of each foe that stands."""
    foes = {at: theirs for at, (foe, theirs) in enumerate(fighters) if foe.side != who.side and not foe.out}
    best = {} if who.out else {theirs: best_threat(fight, who, now, theirs) for theirs in set(foes.values())}
    return {at: threat for at, theirs in foes.items() if (threat := best.get(theirs))}


def _rounds_to_fell(
    side: int, fighters: list[tuple[Combatant, CharacterInPlay]], threats: list[dict[int, Threat]]
) -> list[float]:
    """Roughly, for each fighter, if all of this side were to attack it."""
    ours = [mine for (each, _), mine in zip(fighters, threats, strict=True) if each.side == side]
    rates = (sum(mine[at].in_a_crowd for mine in ours if at in mine) for at in range(len(fighters)))
    return [
        each.now.wounds.to_fell() / rate if rate else float("inf")
        for (each, _), rate in zip(fighters, rates, strict=True)
    ]


def _contender(
    fight: Fight,
    who: Combatant,
    now: CharacterInPlay,
    threats: dict[int, Threat],
    focus: list[float],
    everyone: list[CharacterInPlay],
) -> Contender:
    tactics, state = fight.encounter.sides[who.side], who.now.state

    def beside(main: Threat, foe: int) -> AttackSeries:
        return (threat_of(now, main.attack.key, everyone[foe], tactics.bursts) or threats[foe]).series

    aims = [
        Aim(
            foe,
            each.series,
            each.worn_down.harm > 0,
            partial(beside, each) if each.attack.covers_area else None,
        )
        for foe, each in threats.items()
    ]
    stops = (each.index for each in who.now.profile.conditions if each.entry.stops_actions)
    return Contender(
        who.side,
        replace(who.now.wounds, health=0) if who.down else who.now.wounds,
        who.now.target.field,
        sorted(aims, key=lambda aim: (not aim.harmful, focus[aim.foe])),
        spreads=tactics.fire == "spread",
        caught=tactics.caught,
        idle=max((state.conditions[index].rounds or 0 for index in stops if index is not None), default=0),
    )
