"""Handing the two fighters of Combat to the tracker."""

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.dice.rolls import Rolls
from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.play.encounter.edits import change_side
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Encounter, EncounterSide, Entrant
from tangent_builder.play.encounter.turns import roll_initiative
from tangent_builder.text import shortened
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shared.fight.setup import AttackSetup, TakesSetup
from tangent_builder.ui.shell.window import Shell

_LONGEST_NAME = 30


def run_in_tracker(
    shell: Shell, campaign: Campaign, attacker: Entrant, target: Entrant, setup: AttackSetup
) -> None:
    """They become an encounter of that campaign, with initiative rolled, unless theirs is under way."""
    fighters = (attacker.changed(key=setup.attacker), target.changed(key=setup.target))
    sides = tuple(EncounterSide(fighters=(each,)) for each in fighters)
    fight = roll_initiative(Fight(Encounter(sides=sides), campaign), Rolls())
    names = [shortened(each.name, _LONGEST_NAME) for each in fight.combatants.values()]
    encounter = fight.encounter.changed(name=" against ".join(names))
    for side, name in enumerate(names):
        encounter = change_side(encounter, side, name=name)
    with shell.reporting("The fight could not be saved."):
        encounters = Prepared(shell.library.database, ENCOUNTERS)
        known = _under_way(encounters, encounter, campaign)
        stored = known or encounters.add(encounter, campaign.id)
        if shell.open("encounters", encounter_id=stored.id) and isinstance(
            screen := shell.current, TakesSetup
        ):
            screen.start_from(setup)
            if known:
                notify(shell, "This fight is under way. Fight > Start the fight again begins it anew.")


def _under_way(encounters: Prepared[Encounter], new: Encounter, campaign: Campaign) -> Encounter | None:
    """One of the same two that nobody has won. Only the choice of attack may differ."""

    def who(encounter: Encounter) -> list[Entrant]:
        return [each.changed(attack="") for _, each in encounter.entrants()]

    for key, name in encounters.names(campaign.id).items():
        old = name.startswith(new.title) and encounters.is_sound(key) and encounters.load(key)
        if old and old.fight and who(old) == who(new) and Fight(old, campaign).winner is None:
            return old
    return None
