"""Initiative, turns and rounds, and any action of `play` on a fighter. Each gives the new fight."""

from collections.abc import Iterable

from tangent_builder.combat.resolution.initiative import turn_order
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.companions import Rolling
from tangent_builder.play.harm import next_round
from tangent_builder.play.outcome import Outcome, Refusal, refuse_unless_amount
from tangent_builder.text import counted

from .fight import Fight
from .model import Entrant

_LEAST_INITIATIVE = -99


def roll_initiative(fight: Fight, rolls: Rolls) -> Fight:
    """For all who have none yet. A squad rolls once, and a companion has its owner's (K3)."""
    waiting = [each for each in fight.order if each.key not in fight.saved.initiative]
    if not waiting:
        raise Refusal("Everyone has an initiative already." if fight.order else "Nobody is in the fight yet.")
    rolling = [each for each in waiting if fight.leader_of(each) is each]
    bonuses = [fight.members(each)[0].now.stat("initiative").number for each in rolling]
    turns = turn_order(fight.book, bonuses, rolls)
    known = fight.saved.initiative | {rolling[place].key: totals for place, totals in turns}
    rolled = {each.key: known[fight.leader_of(each).key] for each in waiting}
    after = _reordered(fight, rolled)
    lines = (f"{after.name_of(each)}: {rolled[each.key][0]}" for each in after.order if each.key in rolled)
    return after.logged("Initiative", lines)


def set_initiative(fight: Fight, key: str, total: int) -> Fight:
    """As a player calls it out, or for one who holds back. Companions that shared its initiative follow."""
    refuse_unless_amount("The initiative", total, _LEAST_INITIATIVE)
    name = fight.name_of(fight.encounter.entrant(key))
    had = fight.saved.initiative
    moved = [e.key for e in fight.order if fight.leader_of(e).key == key and had.get(e.key) == had.get(key)]
    return _reordered(fight, dict.fromkeys((key, *moved), (total,))).logged(f"{name}: initiative {total}")


def next_turn(fight: Fight, rolls: Rolls) -> Fight:
    """Those who are out are passed over. After the last turn, the round ends."""
    if not (acting := fight.acting):
        return roll_initiative(fight, rolls)
    ended = {each.key: each.now.state.conditions for each in fight.members(acting)}
    fight = fight.changed(had_turn={**ended, **fight.saved.had_turn})
    if waiting := _first_waiting(fight):
        return fight.changed(turn=waiting.key)
    return end_round(fight, rolls)


def end_round(fight: Fight, rolls: Rolls) -> Fight:
    """A condition that came after its bearer's turn has yet to cost anything, so its time stands still."""
    states, lines = {}, []
    for key, each in fight.combatants.items():
        held = each.now.state.conditions
        late = [condition for condition in held if condition not in fight.saved.had_turn.get(key, held)]
        outcome = next_round(each.now, rolls.of(each.name), sparing=late)
        states[key] = outcome.state
        lines += [f"{each.name}: {line}" for line in outcome.lines]
    after = fight.with_states(states).changed(round=fight.saved.round + 1, had_turn={})
    return _from_the_top(after).logged(f"Round {after.saved.round}", lines)


def act(fight: Fight, keys: Iterable[str], action: Rolling, rolls: Rolls) -> Fight:
    """Such as `harm.lose` or `add_condition`, on each of these fighters.

    Of several, each one's dice bear its name, and one that refuses is noted. Raises Refusal if all do.
    """
    fighters = [fight.combatants[key] for key in keys]
    if not fighters:
        raise Refusal("Pick a fighter first.")
    outcomes: dict[str, Outcome] = {}
    lines, refusals = [], []
    for each in fighters:
        try:
            outcome = outcomes[each.key] = action(each.now, rolls.of(each.name) if fighters[1:] else rolls)
        except Refusal as refusal:
            refusals.append(refusal)
            lines.append(f"{each.name}: {refusal}")
        else:
            lines += [f"{each.name}: {line}" for line in (outcome.title, *outcome.lines)]
    if not outcomes:
        raise refusals[0]
    after = fight.with_states({key: each.state for key, each in outcomes.items()})
    if fighters[1:]:
        titles = {each.title for each in outcomes.values()}
        who = counted(len(outcomes), "fighter")
        return after.logged(who if len(titles) > 1 else f"{who}: {titles.pop()}", lines)
    entry = outcome.state.log[-1]
    title = f"{fighters[0].name}: {outcome.title}"
    return after.logged(title, outcome.lines, lead=entry.lead, succeeded=entry.succeeded)


def _reordered(fight: Fight, rolled: dict[str, tuple[int, ...]]) -> Fight:
    """Until somebody has acted in the round, its first turn follows the order.

    One who holds back before it has attacked gives its turn up until then.
    """
    after = fight.changed(initiative={**fight.saved.initiative, **rolled})
    begun = fight.saved.had_turn or any(each.now.state.has_attacked for each in fight.combatants.values())
    if not (begun and (acting := fight.acting)):
        return _from_the_top(after)
    acted = any(
        each.now.state.has_attacked or each.key in fight.saved.had_turn for each in fight.members(acting)
    )
    return _from_the_top(after) if acting.key in rolled and not acted else after


def _from_the_top(fight: Fight) -> Fight:
    first = _first_waiting(fight) or next(iter(fight.order), None)
    return fight.changed(turn=first.key if first and fight.saved.initiative else "")


def _first_waiting(fight: Fight) -> Entrant | None:
    """Nobody has two turns in a round or loses one, however the order changes."""
    for entrant in fight.order:
        if any(not each.out and each.key not in fight.saved.had_turn for each in fight.members(entrant)):
            return entrant
    return None
