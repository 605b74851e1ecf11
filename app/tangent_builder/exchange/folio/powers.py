"""Invocations, special abilities and specializations."""

from tangent_builder.character.model import MAX_NUMBER, as_picks
from tangent_builder.rulebook.schema.perks import Feature

from .draft import FolioDraft
from .invocations import find_invocation
from .names import Names, stem
from .skills import SkillReader
from .source import Source
from .wording import quote


def read_invocations(source: Source, draft: FolioDraft, skills: SkillReader) -> None:
    for entry in source.entries("invocations"):
        _invoke(draft, skills, entry, entry.line("name"), entry.number("rank"))


def _invoke(
    draft: FolioDraft, skills: SkillReader, entry: Source, name: str, rank: int | None, skill: str = ""
) -> None:
    if match := find_invocation(draft.book, name, entry):
        draft.matched("invocation", name, match)
        key = match.entry.id
    else:
        skill = skill or skills.for_power(entry)
        terms = f" for {draft.book.skills[skill].name}"
        key = draft.invent("invocation", name, terms, draft.summary(entry), skill=skill)
    draft.skip_catalogue(entry, custom=not match)
    ranks = draft.table("invocations")
    if not rank:
        draft.log.gather("Invocations with no rank in Folio are at rank 1", quote(name))
    if key in ranks:
        draft.log.tell(f"The invocation {quote(name)} is listed again; the higher rank counts.")
    ranks[key] = max(rank or 1, ranks.get(key, -MAX_NUMBER))


def read_special_abilities(source: Source, draft: FolioDraft) -> None:
    for entry in source.entries("special_abilities"):
        name, rank = entry.line("name"), entry.number("rank", 0) or 1
        if known := Names(draft.book.invocations.values()).exact(name):
            name = known.name
        elif summary := draft.summary(entry):
            draft.log.keep(name, summary)
            draft.log.gather("The notes have more on", quote(name))
        (name,) = _open(draft, "special-ability", (name,))
        _raise(draft, draft.table("special_abilities"), name, rank - 1)
        draft.skip_catalogue(entry, custom=not known)


def read_specializations(source: Source, draft: FolioDraft, skills: SkillReader) -> None:
    for entry in source.entries("specializations"):
        name, rank, base = entry.line("name"), entry.number("rank"), entry.line("baseSkillId")
        if not (skill := skills.find(base.removeprefix("skill-"))):
            why = f"The specialization {quote(name)} is of no skill that is known."
            draft.log.keep(
                f"Specialization {name}", f"rank {rank or 0} in {base or 'no skill'}", why, guess=True
            )
        elif skill in skills.meta:
            draft.log.gather("Evocations are invocations here", quote(name))
            _invoke(draft, skills, entry, name, rank, skill)
        else:
            _, field = _open(draft, "specialization", (skill, name))
            _raise(draft, draft.table("specializations", skill), field, rank or 0)
        draft.skip_catalogue(entry, custom=True)


def _raise(draft: FolioDraft, ranks: dict[str, int], name: str, rank: int) -> None:
    if name in ranks:
        draft.log.tell(f"{quote(name)} is listed again; the higher rank counts.")
    ranks[name] = max(rank, ranks.get(name, rank))


def _open(draft: FolioDraft, opens: str, picks: tuple[str, ...]) -> tuple[str, ...]:
    """Sees that a feature opens it, and gives the choice as that feature spells it."""
    feature = next(entry for entry in draft.book.features.values() if entry.opens == opens)
    held = [taken for taken in draft.keys.get("features", ()) if taken["id"] == feature.id]
    wanted = [*map(stem, picks)]
    for taken in sorted(held, key=lambda taken: -len(as_picks(taken.get("choice")))):
        has = as_picks(taken.get("choice"))
        if [*map(stem, has)] == wanted[: len(has)]:
            taken["choice"] = spelled = (*has, *picks[len(has) :])
            return spelled
    draft.add("features", {"id": feature.id, "choice": picks})
    draft.log.gather(f"The {feature.name} feature is added for", quote(picks[-1]))
    return picks


def pick_key_ability(draft: FolioDraft) -> None:
    evaluation = draft.evaluation()
    build = evaluation.build
    held = (holding.entry for holding in build.holdings)
    options = next((e.key_abilities for e in held if isinstance(e, Feature) and e.key_abilities), ())
    if options := options and ((build.species and build.species.key_abilities) or options):
        draft.keys["key_ability"] = best = max(options, key=lambda a: evaluation.stat(f"ability.{a}").number)
        name = draft.book.abilities[best].name
        draft.log.tell(f"The key ability is {name}, the highest that may be.")
