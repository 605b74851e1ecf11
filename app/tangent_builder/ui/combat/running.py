"""Handing the two fighters of Combat to the tracker."""

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.dice.rolls import Rolls
from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.play.encounter.edits import change_side
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Encounter, EncounterSide, Entrant
from tangent_builder.play.encounter.turns import roll_initiative
from tangent_builder.text import shortened
from tangent_builder.ui.shell.window import Shell

_LONGEST_NAME = 30


def run_in_tracker(shell: Shell, campaign: Campaign, attacker: Entrant, target: Entrant) -> None:
    """They become a new encounter of that campaign, with initiative rolled."""
    sides = (EncounterSide(fighters=(attacker,)), EncounterSide(fighters=(target,)))
    fight = roll_initiative(Fight(Encounter(sides=sides), campaign), Rolls())
    names = [shortened(each.name, _LONGEST_NAME) for each in fight.combatants.values()]
    encounter = fight.encounter.changed(name=" against ".join(names))
    for side, name in enumerate(names):
        encounter = change_side(encounter, side, name=name)
    with shell.reporting("The fight could not be saved."):
        stored = Prepared(shell.library.database, ENCOUNTERS).add(encounter, campaign.id)
        shell.open("encounters", encounter_id=stored.id)
