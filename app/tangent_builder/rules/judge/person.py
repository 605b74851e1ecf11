"""The choices that round a character out: campaign, second origin, size and archetype."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import THE_GMS, Code, Finding, removal
from tangent_builder.text import counted, signed

from .common import banned

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from _campaign(evaluation)
    yield from _second_origin(evaluation)
    yield from _size(evaluation)
    book, archetype = evaluation.book, evaluation.character.archetype
    if archetype and archetype not in book.archetypes:
        yield evaluation.build.speller.unknown_id(
            "concept", ("archetype",), "archetype", archetype, book.archetypes
        )


def _campaign(evaluation: Evaluation) -> Iterator[Finding]:
    named, campaign = evaluation.character.campaign, evaluation.campaign
    if named and not campaign.is_named_by(named):
        rules = f"the campaign {campaign.name}" if campaign.name else "the core rules"
        message = (
            f"It was built for the campaign {named.name or named.id}, and is judged here by {rules}. "
            "That campaign's budget, homebrew and approvals count only with the campaign's file."
        )
        place = ("campaign",)
        yield Finding(
            Code.OTHER_CAMPAIGN, "concept", place, message, removal(place, label="Leave that campaign")
        )


def _second_origin(evaluation: Evaluation) -> Iterator[Finding]:
    build, picked, place = evaluation.build, evaluation.character.second_origin, ("second_origin",)
    if not picked:
        return
    if not (origin := build.second_origin):
        yield build.speller.unknown_id("origin", place, "origin", picked, build.book.origins)
    elif picked == build.character.origin:
        yield Finding(
            Code.ADVICE,
            "origin",
            place,
            f"{origin.name} is both origins; the second adds nothing.",
            removal(place),
        )
    else:
        yield from banned(build, f"origin.{picked}", origin.name, "origin", place, removal(place))


def _size(evaluation: Evaluation) -> Iterator[Finding]:
    build, picked, place = evaluation.build, evaluation.character.size, ("size",)
    if picked and picked not in build.book.sizes:
        yield build.speller.unknown_id("species", place, "size", picked, build.book.sizes)
    elif picked and (species := build.species) and picked not in (species.size, species.other_size):
        size = build.book.sizes[picked]
        dice = f"{counted(size.die_steps, 'step')} smaller" if size.die_steps else f"×{size.dice_times}"
        message, for_gm = (
            f"A {size.name} {species.name} needs {whose} approval. That size has Strength "
            f"{signed(size.strength)}, Agility {signed(size.combat)}, damage dice {dice}, "
            f"and ranges ×{size.scale}."
            for whose in THE_GMS
        )
        fix = removal(place, label="Use the usual size")
        yield Finding(Code.GM_APPROVAL, "species", place, message, fix, fact_for_gm=for_gm)
