"""The sheet's sections, in the order that they are printed. Each turns an evaluation into flowables."""

from collections.abc import Callable, Iterable
from functools import partial

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import Evaluation

from .abilities import abilities
from .attacks import attack_table
from .augmentations import augmentations
from .awards import awards
from .belongings import belongings
from .borrowed_system import borrowed_system
from .calculator import calculator
from .companions import companions
from .description import description
from .extras import extras
from .identity import identity
from .ledger import ledger
from .paces import pace_table
from .perks import perks
from .powers import power_list
from .protection import protection
from .senses import senses_and_movement
from .skills import best_skills, situational, skills, specializations
from .standing import standing
from .tracks import tracks

Section = Callable[[Evaluation], Iterable[Flowable]]

IN_PLAY: tuple[Section, ...] = (
    identity,
    abilities,
    senses_and_movement,
    tracks,
    protection,
    attack_table,
    extras,
    best_skills,
)
REFERENCE: tuple[Section, ...] = (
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
    companions,
)
SECTIONS: tuple[Section, ...] = (*IN_PLAY, *REFERENCE, calculator, borrowed_system)


def sections_at(in_play: CharacterInPlay | None, system: str) -> list[Section]:
    """The sections, with those that show the state of play or a damage system told of it."""
    live: dict[Section, Section] = {
        each: partial(each, in_play=in_play) for each in (tracks, protection, calculator, companions)
    }
    live[borrowed_system] = partial(borrowed_system, asked=system)
    return [live.get(section, section) for section in SECTIONS]
