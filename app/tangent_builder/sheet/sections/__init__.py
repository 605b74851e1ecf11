"""The sheet's sections, in the order that they are printed. Each turns an evaluation into flowables."""

from collections.abc import Callable, Iterable
from functools import partial

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.contents import SheetContents

from .abilities import abilities
from .attacks import attack_table
from .augmentations import augmentations
from .awards import awards
from .belongings import belongings
from .borrowed_system import borrowed_system
from .calculator import calculator
from .companions import companions, unbuilt_companions
from .description import description
from .extras import extras
from .identity import identity
from .ledger import ledger
from .paces import pace_table
from .perks import perks
from .power_cards import power_cards
from .powers import power_list
from .protection import protection
from .senses import senses_and_movement
from .skills import best_skills, situational, skills, specializations
from .standing import standing
from .tracks import tracks

Section = Callable[[Evaluation], Iterable[Flowable]]

SECTIONS: tuple[Section, ...] = (
    identity,
    abilities,
    senses_and_movement,
    tracks,
    protection,
    attack_table,
    extras,
    best_skills,
    skills,
    specializations,
    situational,
    pace_table,
    perks,
    power_list,
    augmentations,
    standing,
    belongings,
    description,
    awards,
    ledger,
    unbuilt_companions,
    companions,
    calculator,
    borrowed_system,
)
"""The full layout."""
IN_BRIEF: tuple[Section, ...] = (
    partial(identity, brief=True),
    abilities,
    senses_and_movement,
    tracks,
    protection,
    partial(attack_table, brief=True),
    partial(extras, brief=True),
    partial(skills, brief=True),
    partial(situational, brief=True),
    partial(power_list, brief=True),
    partial(perks, brief=True),
    partial(augmentations, brief=True),
    partial(belongings, brief=True),
    partial(standing, brief=True),
    unbuilt_companions,
    partial(calculator, brief=True),
)
"""The table layout's leaf. A section in brief leaves out what is not used in play, in smaller type."""


def sections_for(contents: SheetContents) -> list[Section]:
    """All that is wanted, but for the leaf and the form."""
    wanted = list(SECTIONS if contents.layout == "full" else (companions, borrowed_system))
    if not contents.companions:
        wanted.remove(companions)
    return [*wanted, power_cards] if contents.cards else wanted


def story_of(
    sections: Iterable[Section], evaluation: Evaluation, in_play: CharacterInPlay | None, system: str = ""
) -> list[Flowable]:
    """Those that show the state of play or a damage system are told of it."""
    live: dict[Section, Section] = {
        each: partial(each, in_play=in_play) for each in (tracks, protection, calculator, companions)
    }
    live[borrowed_system] = partial(borrowed_system, asked=system)
    return [flowable for section in sections for flowable in live.get(section, section)(evaluation)]
