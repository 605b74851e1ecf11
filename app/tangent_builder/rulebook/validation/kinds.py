"""That each reference names something that exists, and of a kind that fits where it stands."""

from collections.abc import Iterable, Iterator

from tangent_builder.rulebook.places import path_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    Choice,
    Effect,
    FeaturePicks,
    Grant,
    NeedsBody,
    NeedsEntry,
    NeedsRanks,
    NeedsStat,
    RecommendedPicks,
    Repeat,
    SkillPool,
)
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.text import either

from .parts import parts
from .references import references_of

_SKILLS = ("skill", "group", "discipline")
_FEATURES = ("feature", "category")
_GRANTED = ("feature", "trait", "disadvantage")
_HELD = (*_GRANTED, "augmentation", "item")
_STAT = "stat"

_Slot = tuple[str, Iterable[Ref | None], tuple[str, ...]]


def causes(book: Rulebook, entry: Entry) -> Iterator[str]:
    misfits = set()
    for place, _, part in parts(entry):
        for key, refs, kinds in _slots(part):
            for ref in refs:
                if ref is not None and not _fits(ref, kinds, part):
                    misfits.add(ref)
                    wanted = either("a stat" if kind == _STAT else f"{kind}.ID" for kind in kinds)
                    yield f'{path_text((*place, key))} should be {wanted}, not "{ref}"'
    for ref in references_of(entry):
        if ref not in misfits and ref not in NAMES and book.find(ref) is None:
            yield f'it refers to "{ref}", which no pack defines'


def _fits(ref: Ref, kinds: tuple[str, ...], part: object) -> bool:
    if ref in NAMES:
        return _STAT in kinds or (ref == "ability.key" and isinstance(part, Repeat))
    return kind_of(ref) in kinds and (id_of(ref) != CHOICE or isinstance(part, Effect | NeedsRanks))


def _slots(part: object) -> Iterator[_Slot]:
    """The keys of one record that hold references, with the kinds that each takes."""
    match part:
        case Effect():
            yield "to", [part.to], (_STAT, "ability", "check", *_SKILLS)
            yield "per", part.per, ("ability",)
        case NeedsStat():
            yield "stat", [part.stat], (_STAT, "ability", "check", "skill")
        case NeedsRanks():
            yield "ranks_in", [part.ranks_in], _SKILLS
        case NeedsEntry():
            yield "has", [part.has], _HELD
        case NeedsBody():
            yield "body", [part.body], ("size", "type")
        case Grant():
            yield "entry", [part.entry], _GRANTED
        case Repeat(limit=str(limit)):
            yield "limit", [limit], ("ability", "tier")
        case Choice() if part.kind != "text":
            yield "among", part.among, _SKILLS if part.kind == "skill" else (part.kind,)
        case SkillPool():
            yield "skills", part.skills, _SKILLS
            yield "picks", part.picks.among if part.picks else (), _SKILLS
        case FeaturePicks() | RecommendedPicks():
            yield "among", part.among, _FEATURES
        case Perk():
            yield "replaces", [part.replaces], _HELD
            yield "counts_as", [part.counts_as], _HELD
    if isinstance(part, Perk | Background):
        yield "recommends", part.recommends, _FEATURES
    if isinstance(part, Faction):
        yield "suggested_ranks", part.suggested_ranks, _SKILLS
    if isinstance(part, Species):
        yield "ability_picks", part.ability_picks.among if part.ability_picks else (), ("ability",)
        yield "castes", [ref for refs in part.castes.values() for ref in refs], _FEATURES
