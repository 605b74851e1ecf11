"""Findings that several parts of a character can earn."""

from collections.abc import Iterable, Iterator

from tangent_builder.campaign.findings import THE_GMS, Code, Finding, Fix, Step
from tangent_builder.rulebook.effect_text import effect_text
from tangent_builder.rulebook.item_text import item_lines, weapon_line
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref, id_of
from tangent_builder.rulebook.schema.equipment import Device, Item
from tangent_builder.rulebook.schema.mechanics import NeedsGm, NeedsStat, Requirement
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus, all_met, check_prerequisites
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import either

_MOST_SHOWN = 1_500


def unmet(
    profile: Profile,
    needs: Iterable[Requirement],
    label: str,
    step: Step,
    place: Place,
    subject: str,
    *,
    pick: str = "",
    fix: Fix | None = None,
    approved: bool = False,
    gives: Perk | None = None,
) -> Iterator[Finding]:
    if all_met(profile, needs, pick):
        return
    found = check_prerequisites(profile, needs, pick)
    if missing := [standing.text for standing in found if standing.status is PrerequisiteStatus.UNMET]:
        message = f"{label} needs {either(missing, 'and')}."
        yield Finding(
            Code.PREREQUISITE,
            step,
            place,
            message,
            fix,
            subject,
            needs=tuple(needs),
            pick=pick,
            remedy="Get that, or give it up",
        )
    reasons = [
        need.gm if isinstance(need, NeedsGm) else f"it asks for {text}"
        for need, status, text in found
        if status is PrerequisiteStatus.ASK_GM
    ]
    if reasons and not approved:
        why = f"{'; '.join(reasons)}.{numbers_of(profile.book, gives) if gives else ''}"
        message, for_gm = (f"{label} needs {whose} approval: {why}" for whose in THE_GMS)
        yield Finding(Code.GM_APPROVAL, step, place, message, fix, subject, fact_for_gm=for_gm)


def banned(build: Build, ref: Ref, label: str, step: Step, place: Place, fix: Fix) -> Iterator[Finding]:
    if ref in build.banned:
        message = f"{label} is banned in this campaign."
        yield Finding(Code.BANNED, step, place, message, fix, id_of(ref), remedy="Take something else")


def shown(text: str) -> str:
    """A player's text on one line. The GM is told of any part that does not fit."""
    line = " ".join(text.split())
    if (more := len(line) - _MOST_SHOWN) > 0:
        return f"{line[:_MOST_SHOWN]}… ({more:,} more characters are in the file: read them first)"
    return line


def numbers_of(book: Rulebook, entry: Perk) -> str:
    """What a catalogue entry gives, as a sentence to follow another. Empty if it has no numbers."""
    lines = (
        item_lines(entry) if isinstance(entry, Item) else [weapon_line(entry.weapon)] if entry.weapon else []
    )
    if isinstance(entry, Item):
        lines += [f"{book.abilities[name].name} {score} at least" for name, score in entry.sets.items()]
    lines += [effect_text(book, effect) for effect in entry.effects]
    return f" It gives {shown('; '.join(lines))}." if lines else ""


def beyond_level(
    profile: Profile, label: str, tech_level: int, device: Device, step: Step, place: Place, fix: Fix
) -> Iterator[Finding]:
    """Ruling C17."""
    for key, level in (("tech_level", tech_level), ("meta_level", device.meta_level)):
        if level > (own := profile.stat(key)).number:
            message = f"{label} is {own.name} {level}, and the character's is {own.number}."
            message += numbers_of(profile.book, device)
            needs = (NeedsStat(stat=key, min=level),) if key == "tech_level" else ()
            yield Finding(
                Code.TECH_LEVEL, step, place, message, fix, device.id, needs=needs, remedy="Give it up"
            )
