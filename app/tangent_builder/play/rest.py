"""Rest, the turn of a day or a game, and fatigue: ruling P6."""

from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.schema.play import Recovery
from tangent_builder.text import counted

from .body import changes, refuse_if_dead
from .character_in_play import CharacterInPlay
from .checks import Attempt, roll
from .conditions import ended
from .essence import strained
from .healing import restored
from .karma import paid
from .outcome import Outcome, Refusal, done
from .stances import run_out
from .state import PlayState
from .switches import unhurried
from .uses import refreshed

OUR_RATES = "The book prints no rates for Vitality and Health; these are this program's."


def light_rest(character: CharacterInPlay, activity: str = "nap") -> Outcome:
    """`activity` is an id in `book.play.activities`. For the sleepless it is as good as a full rest."""
    refuse_if_dead(character)
    play = character.book.play
    if not (doing := next((each for each in play.activities if each.id == activity), None)):
        raise Refusal(f'"{activity}" is not a way to take a light rest.')
    if not character.light_rests_left:
        raise Refusal(f"All {play.light_rests} light rests of this day are taken. Start a new day.")
    state, lines = _rested(character, doing.hours, full=character.sleepless)
    state = state.changed(light_rests=state.light_rests + 1)
    lines += ["This species needs no sleep, so it counts as a full rest."] if character.sleepless else []
    title = f"Light rest {state.light_rests} of {play.light_rests}: {doing.name.lower()}"
    return done(state, f"{title}, {counted(doing.hours, 'hour')}", lines)


def full_rest(character: CharacterInPlay) -> Outcome:
    """A night's sleep, which also starts a new day."""
    refuse_if_dead(character)
    state, lines = _rested(character, character.book.play.full_rest_hours, full=True)
    return done(state.changed(light_rests=0), "Full rest", lines)


def second_wind(character: CharacterInPlay, *, plot: bool = False) -> Outcome:
    """The gains of the shortest light rest in a minute, without taking one of the day's."""
    if character.life is Life.DEATHS_DOOR:
        raise Refusal("Second Wind takes a minute of focus, which a coma does not allow.")
    state, line = paid(character, "Second Wind", plot=plot)
    hours = min(each.hours for each in character.book.play.activities)
    before = character.at(state)
    state, lines = _recovered(before, hours, full=False)
    return done(state, "Second Wind", [line, *changes(before, character.at(state)), *lines])


def new_day(character: CharacterInPlay) -> Outcome:
    """Light rests and daily uses come back. Nothing heals."""
    state, lines = refreshed(character, "day")
    return done(state.changed(light_rests=0), "A new day", lines)


def new_game(character: CharacterInPlay) -> Outcome:
    """Karma is refilled, debt and all."""
    state, lines = refreshed(character, "game")
    state = state.changed(karma_spent=0)
    return done(state, "A new game", [*changes(character, character.at(state)), *lines])


def end_fight(character: CharacterInPlay) -> Outcome:
    """The field is full, what is counted in rounds has run out, and the count starts again."""
    state, lines = _calmed(character)
    return done(state, "The fight is over", [*changes(character, character.at(state)), *lines])


def fatigue_attempt(character: CharacterInPlay, pace: str) -> Attempt:
    """The next check at a pace in `book.play.strains`, with its cumulative penalty."""
    play = character.book.play
    if not (strain := play.strains.get(pace)):
        raise Refusal(f"{character.book.name(f'pace.{pace}')} calls for no fatigue check.")
    penalty = strain.modifier + play.strain_penalty * character.state.fatigue_checks
    # Keeping up a pace is not subtle work, so that penalty is given back.
    key, steady = (
        f"skill.{strain.skill}",
        character.at(character.state.changed(switches=unhurried(character.state.switches))),
    )
    return Attempt(key, strain.cr, modifier=penalty + steady.stat(key).number - character.stat(key).number)


def fatigue_check(character: CharacterInPlay, pace: str, rolls: Rolls) -> Outcome:
    """One minute at a fast pace. After a failure, a second check decides whether the character goes on."""
    attempt, play, name = (
        fatigue_attempt(character, pace),
        character.book.play,
        character.book.name(f"pace.{pace}"),
    )
    if pace not in (each.pace.id for each in character.paces):
        raise Refusal(f"This character cannot move at that pace now ({name}).")
    rolled = roll(character, attempt, rolls)
    state, lines = character.state, list(rolled.lines)
    if not rolled.succeeded:
        missed = (attempt.cr or 0) - (rolled.total or 0)
        state, strain = strained(character, missed)
        lines += strain
        if (tired := character.at(state)).life is Life.UP:
            die = character.book.checks[play.strain_check].name.lower()
            will = roll(tired, Attempt(f"check.{play.strain_check}", attempt.cr), rolls, die)
            lines += [will.title, *will.lines, "You may go on." if will.succeeded else "You must slow down."]
    state = state.changed(fatigue_checks=state.fatigue_checks + 1)
    outcome = done(state, f"{name}, minute {state.fatigue_checks}: {rolled.title}", lines)
    return outcome._replace(total=rolled.total, succeeded=rolled.succeeded)


def slow_down(character: CharacterInPlay) -> Outcome:
    return done(character.state.changed(fatigue_checks=0), "Slowed down: fatigue checks start afresh")


def _recoveries(character: CharacterInPlay) -> list[tuple[int, Recovery]]:
    return [(s.rank, found) for s in character.profile.stacks if (found := s.first.entry.recovery)]


def _calmed(character: CharacterInPlay, *, resting: bool = False) -> tuple[PlayState, list[str]]:
    state = character.state.starting_round(1).changed(fields={})
    timed = [c for c in character.conditions if c.index is not None and state.conditions[c.index].rounds]
    # A leak is not mended by the shooting coming to an end.
    state, endings = ended(state, [each for each in timed if not each.entry.fatal])
    over = [key for key in state.switches if key in state.stances and (resting or state.stances[key].rounds)]
    state, lines = run_out(character.at(state), over)
    return state, [*endings, *lines]


def _rested(character: CharacterInPlay, hours: int, *, full: bool) -> tuple[PlayState, list[str]]:
    if ongoing := next((each for each in character.profile.conditions if each.entry.damage), None):
        raise Refusal(f"{ongoing.name} does damage each round. End it before resting.")
    state, endings = _calmed(character, resting=True)
    state, lines = _recovered(character.at(state), hours, full=full)
    now = character.at(state)
    if not now.wounds.structure and (hourly := sum(each.health_per_hour for _, each in _recoveries(now))):
        now = now.at(restored(now, hourly * hours, "health"))
    state, slept = ended(now.state, [c for c in now.conditions if full and c.entry.ended_by == "full-rest"])
    return state, [*changes(character, character.at(state)), *endings, *slept, *lines]


def _recovered(character: CharacterInPlay, hours: int, *, full: bool) -> tuple[PlayState, list[str]]:
    """The rates are those of the rested character, whatever ails it now."""
    play, stat = character.book.play, character.evaluation.stat
    state, lines = refreshed(character, "day")
    now = character.at(state.changed(fatigue_checks=0))
    if essence := now.pools.get("essence"):
        gain = essence.full if full else hours * max(stat("ability.key").number, play.least_recovery)
        now = now.at(restored(now, gain, "essence"))
    if now.wounds.structure:
        return now.state, [*lines, "Structure is repaired, not rested."]
    times = 1 + sum(rank * each.rest_per_rank for rank, each in _recoveries(character))
    gain = times * max(
        stat(play.full_rest_stat if full else play.light_rest_stat).number, play.least_recovery
    )
    if vitality := now.pools.get("vitality"):
        now = now.at(restored(now, vitality.full if full else gain, "vitality"))
    return restored(now, gain, "health", limbs=False) if full else now.state, [*lines, OUR_RATES]
