"""Carrying the wounds of a fight to the Play of the library's characters."""

from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.encounter import carrying
from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.text import either
from tangent_builder.ui.kit.messages import complain, confirm, notify
from tangent_builder.ui.shell.window import Shell

_MOST_LISTED = 10


def due_in_play(fight: Fight) -> list[Combatant]:
    return [each for each in carrying.from_the_library(fight) if carrying.has_news(fight, each)]


def carry_wounds(shell: Shell, fight: Fight) -> Fight:
    """It asks first, and again for each one whose Play has changed since. The fight notes who was carried."""
    if not (due := due_in_play(fight)):
        notify(shell, "Nothing new has happened to a character of your library. Only those have a Play here.")
        return fight
    text = f"{_listed(due)}\n\nConditions, stances, ammunition, Essence and Karma go with the wounds."
    if others := [
        each for each in fight.combatants.values() if each.entrant.source == "desk" and each.now.ailments
    ]:
        text += f"\n\nThese are not in your library, so tell their players:\n{_listed(others)}"
    if not confirm(shell, "Carry these wounds to Play?", text, "Carry them"):
        return fight
    carried: list[str] = []
    for each in due:
        try:
            if _carry(shell, fight, each):
                fight, carried = carrying.noted(fight, each), [*carried, each.name]
        except (FileProblem, LibraryError) as problem:
            complain(shell, f"The wounds of {each.name} were not carried to Play.", problem)
    if carried:
        notify(shell, f"Play now has the wounds of {either(carried, 'and')}.")
    return fight


def _carry(shell: Shell, fight: Fight, fighter: Combatant) -> bool:
    key = str(fighter.entrant.character and fighter.entrant.character.id)
    evaluation = shell.library.evaluation(key)
    in_play = parse_state(shell.library.play.load(key), evaluation)
    if carrying.has_moved_on(fight, fighter, in_play):
        there = _standing(fighter.now.at(carrying.own_state(fighter, in_play)))
        here = _standing(fighter.now)
        text = f"In Play: {there}\nIn this fight: {here}\n\nWhat has happened in Play would be lost."
        if not confirm(
            shell, f"{fighter.name} has been played since joining this fight.", text, "Replace it"
        ):
            return False
    shell.library.play.save(key, dump_state(carrying.carried(fight, fighter, in_play)))
    return True


def _listed(fighters: list[Combatant]) -> str:
    lines = [f"{each.name}: {_standing(each.now)}" for each in fighters[:_MOST_LISTED]]
    return "\n".join(lines + ["…"] * bool(fighters[_MOST_LISTED:]))


def _standing(fighter: CharacterInPlay) -> str:
    return ", ".join(fighter.ailments) or "unhurt"
