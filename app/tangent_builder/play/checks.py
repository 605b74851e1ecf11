"""Rolling a check, skill, specialization, detection or power.

Dice are named "check", "synergy" and "opponent", and "second check" with Advantage or Disadvantage.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from tangent_builder.combat.resolution.defense import defense_score
from tangent_builder.combat.resolution.scenario import named
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.schema.weapons import Roll
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.rules.stats.effects.extras import power_results
from tangent_builder.rules.stats.powers.power import Power, casting_cr, essence_cost
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted

from .body import refuse_if_dead, refuse_unless_able
from .character_in_play import CharacterInPlay
from .essence import drawn, strained
from .karma import paid
from .outcome import Outcome, Refusal, done
from .stances import begun
from .state import LastRoll, PlayState, SavedStance
from .supplies import Use
from .uses import spent


@dataclass(frozen=True)
class Attempt:
    key: str
    """One of `character.rollable`."""
    cr: int | None = None
    """For a power, that of the surroundings, which are a fight if not given. Its own may be higher (A17)."""
    opposed: int | None = None
    """The opponent's bonus, in place of a CR. A tie is not a win."""
    roll: Roll | None = None
    modifier: int = 0
    switches: tuple[str, ...] = ()
    """The keys of the situational effects that hold for this roll alone."""
    stances: Mapping[str, SavedStance] | None = None
    """How the options among them are set."""
    synergy: str | None = None
    """The id of a skill that is rolled first, to help."""
    i_got_this: bool = False
    so_mote_it_be: bool = False
    plot: bool = False
    use: str | None = None
    """The key of one of `advantages`."""
    range: str = "short"
    """For a Defense roll: the band that the attack comes from, as for a `Blow`."""
    take_ten: bool = False
    on_self: SavedStance | None = None
    """For a power with a stance: it is cast on oneself, and set so."""


def bonus(character: CharacterInPlay, attempt: Attempt) -> Stat:
    """All that is added to the die, but for Skill Synergy."""
    character = character.switched(attempt.switches, attempt.stances)
    if (stat := character.rollable.get(attempt.key)) is None:
        raise Refusal(f'This character has nothing called "{attempt.key}" to roll.')
    held = _defending(character, attempt) if attempt.key == "defense" else []
    for term in (*held, Term("modifier", attempt.modifier)):
        stat = stat.plus(stat.name, term)
    return stat


def _defending(character: CharacterInPlay, attempt: Attempt) -> list[Term]:
    target, made = character.target, character.state.defended
    if target.defenses and made >= target.defenses:
        raise Refusal(
            f"You have made this round's {counted(target.defenses, 'defense')}. "
            "Attacks are unopposed until the next round."
        )
    band = named({band.id: band for band in character.book.combat.ranges}, attempt.range, "The range")
    if not (score := defense_score(character.book, target, band, melee=band.use == "melee")):
        return []
    # The score itself is there already, with all its parts.
    return [
        term._replace(amount=term.amount - (target.defense or 0)) if term.key == "parry" else term
        for term in score.terms
        if term.key != "defense"
    ]


def advantage_of(character: CharacterInPlay, attempt: Attempt) -> int:
    """1 for Advantage, -1 for Disadvantage, 0 for neither or both."""
    held = bonus(character, attempt).rolls
    return advantage(attempt.roll, "advantage" if attempt.i_got_this or attempt.use else None, *held)


def chance(character: CharacterInPlay, attempt: Attempt) -> Fraction | None:
    """Of success, exactly. None with neither a CR nor an opponent."""
    stat, cr = bonus(character, attempt), _cr(character, attempt)
    if attempt.opposed is not None:
        needs = Counter(
            {
                value + attempt.opposed + 1: n
                for value, n in character.book.combat.d20.ways_by_value(0).items()
            }
        )
    elif cr is not None:
        needs = Counter([cr])
    else:
        return None
    if stat.value is None:
        return Fraction(0)
    helps = Counter([0])
    if attempt.synergy:
        helper, helps = _helper(attempt), Counter()
        added = bonus(character, helper).value
        for value, ways in character.book.combat.d20.ways_by_value(advantage_of(character, helper)).items():
            helps[0 if added is None else _synergy(character, value + added)] += ways
    own = character.book.combat.d20.ways_by_value(advantage_of(character, attempt))
    if attempt.take_ten:
        own = Counter([character.book.play.taken_die])
    wins = sum(
        own[value] * helps[more] * needs[need]
        for value, more, need in product(own, helps, needs)
        if value + stat.value + more >= need
    )
    return Fraction(wins, own.total() * helps.total() * needs.total())


def power_of_roll(character: CharacterInPlay, key: str) -> Power | None:
    return next((each for each in character.powers if key == f"power.{each.key}"), None)


def can_take_ten(character: CharacterInPlay, attempt: Attempt) -> bool:
    power = power_of_roll(character, attempt.key)
    return power.take_ten if power else bonus(character, attempt).take_ten


def takes_ten(character: CharacterInPlay, attempt: Attempt) -> bool:
    """Whether taking 10 is allowed, and is sure to succeed."""
    return can_take_ten(character, attempt) and chance(character, replace(attempt, take_ten=True)) == 1


def advantages(character: CharacterInPlay, key: str) -> list[Use]:
    """The limited uses that could give this roll Advantage."""
    return [use for use in _helping(character, key) if use.rule.gives == "advantage"]


def rerolls(character: CharacterInPlay) -> list[Use]:
    """The limited uses that could redo the last roll."""
    if not (last := character.state.last_roll):
        return []
    met = {None: True, "failure": not last.succeeded, "fumble": last.face == 1}
    return [
        use for use in _helping(character, last.key) if use.rule.gives == "reroll" and met[use.rule.after]
    ]


def karma_can_reroll(character: CharacterInPlay) -> bool:
    """Not What I Meant is for an ability check or a skill check outside combat, straight after it."""
    last = character.state.last_roll
    combat = {"initiative", "defense", f"group.{character.book.play.combat_group}"}
    return last is not None and combat.isdisjoint(_kinds(character, last.key))


def roll(character: CharacterInPlay, attempt: Attempt, rolls: Rolls, die: str = "check") -> Outcome:
    """`die` names the roll. Raises RollError for a typed die that cannot be."""
    refuse_if_dead(character)
    stat, kept, needed = bonus(character, attempt), advantage_of(character, attempt), _cr(character, attempt)
    if attempt.take_ten and not can_take_ten(character, attempt):
        raise Refusal(f"Nothing lets this character take 10 on {stat.name} under pressure.")
    power = power_of_roll(character.switched([BOOST] * attempt.so_mote_it_be), attempt.key)
    character, lines = _declared(character, attempt)
    if power:
        refuse_unless_able(character)
        state, cost = drawn(character, essence_cost(character.book, power, attempt.cr))
        character, lines = character.at(state), [*lines, *cost]
    if stat.value is None:
        return done(character.state, f"{stat.name} fails", [*lines, stat.why_none]).rolled(None, False)
    if attempt.synergy and (helping := bonus(character, helper := _helper(attempt))).value is not None:
        _, total = _thrown(character, rolls, "synergy", helping, advantage_of(character, helper))
        lines.append(f"Synergy: {total.formula} → {total.number}")
        stat = stat.plus(stat.name, Term(f"{helping.name} synergy", _synergy(character, total.number)))
    if attempt.take_ten:
        face = character.book.play.taken_die
        total = Stat.sum(stat.key, stat.name, [Term("taken", face), *stat.terms])
    else:
        face, total = _thrown(character, rolls, die, stat, kept)
    lines.append(f"{total.formula} → {total.number}")
    if attempt.opposed is not None:
        theirs = Stat.sum("opponent", "Opponent", [Term("bonus", attempt.opposed)])
        _, against = _thrown(character, rolls, "opponent", theirs, 0)
        lines.append(f"Opponent: {against.formula} → {against.number}. You must beat it.")
        needed = against.number + 1
    succeeded, state = None if needed is None else total.number >= needed, character.state
    if power and not power.special and needed and attempt.opposed is None:
        state, strain = strained(character, needed - total.number)
        lines += strain
    if power and succeeded:
        state, effects = _took_effect(character.at(state), power, attempt, rolls)
        lines += effects
    if attempt.key == "defense":
        state = state.changed(defended=state.defended + 1)
    last = LastRoll(
        key=attempt.key,
        name=stat.name,
        bonus=stat.number,
        advantage=kept,
        face=face,
        needed=needed,
        succeeded=succeeded,
    )
    # A power's cost and strain are already paid, so it is not rolled again.
    outcome = done(state, _title(stat.name, total.number, needed), lines, None if power else last)
    return outcome.rolled(total.number, succeeded)


def _took_effect(
    character: CharacterInPlay, power: Power, attempt: Attempt, rolls: Rolls
) -> tuple[PlayState, list[str]]:
    lines = [f"{label}: {text}" for label, text in power_results(character.book, power)]
    if not (attempt.on_self and power.invocation and power.invocation.stance):
        return character.state, lines
    state, started = begun(
        character, power.key, attempt.on_self.changed(boosted=attempt.so_mote_it_be), rolls
    )
    return state, [*lines, *started]


def reroll(
    character: CharacterInPlay, rolls: Rolls, use: str | None = None, *, plot: bool = False
) -> Outcome:
    """Not What I Meant, or with `use` one of `rerolls`. The new result stands."""
    if not (last := character.state.last_roll):
        raise Refusal("A reroll must come straight after a check, and only once.")
    if use:
        if use not in (each.key for each in rerolls(character)):
            raise Refusal(f"That cannot redo this {last.name} roll, or has no uses left.")
        state, line = spent(character, use)
    elif karma_can_reroll(character):
        state, line = paid(character, "Not What I Meant", plot=plot)
    else:
        raise Refusal(f"Not What I Meant cannot redo a combat roll such as {last.name}.")
    stat = Stat.sum(last.key, last.name, [Term(last.name, last.bonus)])
    _, total = _thrown(character, rolls, "check", stat, last.advantage)
    title = _title(f"{last.name} again", total.number, last.needed)
    outcome = done(state, title, [line, f"{total.formula} → {total.number}"])
    succeeded = None if last.needed is None else total.number >= last.needed
    return outcome.rolled(total.number, succeeded)


def _declared(character: CharacterInPlay, attempt: Attempt) -> tuple[CharacterInPlay, list[str]]:
    """Pays for what must be declared before the roll."""
    lines = []
    if attempt.use:
        if attempt.use not in (each.key for each in advantages(character, attempt.key)):
            raise Refusal("That gives no Advantage on this roll, or has no uses left.")
        state, line = spent(character, attempt.use)
        character, lines = character.at(state), [line]
    if attempt.i_got_this:
        state, line = paid(character, "I Got This", plot=attempt.plot)
        character, lines = character.at(state), [*lines, line]
    if attempt.so_mote_it_be:
        if not is_metaphysical(character, attempt.key):
            raise Refusal("So Mote it Be goes with a power or a trained metaphysical skill.")
        state, line = paid(character, "So Mote it Be", plot=attempt.plot)
        boost = f"This use counts {counted(character.book.play.boost_stages, 'stage')} higher."
        character, lines = (
            character.at(state),
            [*lines, line, boost],
        )
    return character, lines


def is_metaphysical(character: CharacterInPlay, key: str) -> bool:
    """Whether So Mote it Be can go with the roll."""
    skill = character.book.skills.get(_skill_of(key))
    trained = skill is not None and skill.ability == "key" and character.evaluation.build.ranks[skill.id] > 0
    return trained or key.startswith("power.")


def _skill_of(key: str) -> str:
    return key.split(".")[1] if key.startswith(("skill.", "specialization.")) else ""


def _kinds(character: CharacterInPlay, key: str) -> set[str]:
    """Every name that takes the roll in. A detection is a roll of its skill."""
    kind, _, rest = key.partition(".")
    senses = {skill.detection: skill.id for skill in character.book.skills.values() if skill.detection}
    skill = next((at for name, at in senses.items() if (kind, rest) == ("perception", name)), _skill_of(key))
    return {
        kind,
        *character.book.skill_refs.get(skill, ()),
        *(["perception"] if skill in senses.values() else []),
    }


def _helping(character: CharacterInPlay, key: str) -> Iterator[Use]:
    kinds = _kinds(character, key)
    return (
        use for use in character.uses.values() if use.now and (not use.rule.on or kinds & set(use.rule.on))
    )


def _cr(character: CharacterInPlay, attempt: Attempt) -> int | None:
    power = power_of_roll(character, attempt.key) if attempt.key.startswith("power.") else None
    return casting_cr(character.book, power, attempt.cr) if power else attempt.cr


def _helper(attempt: Attempt) -> Attempt:
    return Attempt(f"skill.{attempt.synergy}")


def _synergy(character: CharacterInPlay, total: int) -> int:
    return max(total - character.book.play.synergy_cr, 0) // character.book.play.synergy_step


def _thrown(character: CharacterInPlay, rolls: Rolls, name: str, stat: Stat, kept: int) -> tuple[int, Stat]:
    throw = character.book.combat.d20.throw(rolls, name, kept)
    return throw.face, Stat.sum(stat.key, stat.name, [Term(throw.label, throw.value), *stat.terms])


def _title(name: str, total: int, needed: int | None) -> str:
    if needed is None:
        return f"{name} {total}"
    return f"{name} {total}, needing {needed}: {'success' if total >= needed else 'failure'}"
