"""Search everything: the entries of the rulebook and the help, by name, alias, effect or summary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from tangent_builder.campaign.findings import Step
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.rulebook.effect_text import effect_text, target_name
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Species
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.companions import Thrall
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.mechanics import CHOICE, Effect
from tangent_builder.rulebook.schema.pack import COMPANION_TABLES
from tangent_builder.rulebook.schema.perks import Disadvantage, Perk
from tangent_builder.rulebook.schema.vehicles import VehiclePart
from tangent_builder.text import signed

from .help_pages import BASICS, GLOSSARY, RULINGS, articles

_BUILT_FROM = [kind for kind in COMPANION_TABLES.values() if kind != "vehicle-part"]


class Match(IntEnum):
    """How a query fits, the best first."""

    WHOLE_NAME = 0
    NAME = 1
    ALIAS = 2
    RAISES = 3
    RAISES_AT_TIMES = 4
    RAISES_WITH_OTHERS = 5
    LOWERS = 6
    INSIDE_NAME = 7
    SUMMARY = 8
    SCATTERED = 9


@dataclass(frozen=True)
class Topic:
    entry: Entry
    kind: str
    """In words, such as "Feature"."""
    step: Step | None
    """None for an article of the help, whose key is then the entry's id."""
    owner: Entry | None = None
    """For a trait, a species, origin or occupation that has it."""


class Hit(NamedTuple):
    topic: Topic
    match: Match
    why: str


class _Clue(NamedTuple):
    match: Match
    text: str
    """Without case."""
    why: str
    is_effect: bool = False


class Index:
    def __init__(self, book: Rulebook, more: Iterable[Topic] = ()) -> None:
        """`more` are topics that no rule pack holds, such as the steps."""
        topics = (*more, *entry_topics(book), *_help_topics(book))
        self._clues = [(topic, list(_clues(book, topic.entry))) for topic in topics]

    def search(self, query: str) -> list[Hit]:
        """Every word must be found, literally and in any case."""
        words = query.casefold().split()
        hits = (_hit(topic, clues, words) for topic, clues in self._clues) if words else ()
        return sorted(filter(None, hits), key=lambda hit: (hit.match, not _leads(hit.topic.entry, words[0])))


def _leads(entry: Entry, word: str) -> bool:
    return entry.name.casefold().startswith(word)


def _starts_words(words: list[str], text: str) -> bool:
    spaced = " " + text.replace("-", " ").replace("(", " ").replace("/", " ")
    return all(f" {word}" in spaced or f" {word}" in f" {text}" for word in words)


def _hit(topic: Topic, clues: list[_Clue], words: list[str]) -> Hit | None:
    fitting = [c for c in clues if words[0] in c.text and all(word in c.text for word in words)]
    close = [clue for clue in fitting if clue.match is Match.SUMMARY or _starts_words(words, clue.text)]
    name = clues[0]
    if best := min(close, key=lambda clue: clue.match, default=None):
        # What it does says more than a name that is shown anyway.
        effects = [clue for clue in close if clue.is_effect and best is name]
        why = min(effects, key=lambda clue: clue.match, default=best).why
        match = Match.INSIDE_NAME if best.match is Match.SUMMARY and name in fitting else best.match
        return Hit(topic, Match.WHOLE_NAME if name.text == " ".join(words) else match, why)
    if name in fitting:
        return Hit(topic, Match.INSIDE_NAME, name.why)
    whole = f"{name.text} {topic.kind} {topic.entry.summary}".casefold()
    return Hit(topic, Match.SCATTERED, name.why) if all(word in whole for word in words) else None


def _help_topics(book: Rulebook) -> Iterator[Topic]:
    for page, kind in ((GLOSSARY, "Glossary"), (BASICS, BASICS), (RULINGS, "Ruling")):
        for each in articles(book, page):
            entry = Entry.model_construct(id=each.key, name=each.name, aliases=each.words, summary=each.text)
            yield Topic(entry, kind, None)


def entry_topics(book: Rulebook) -> Iterator[Topic]:
    tables: list[tuple[str, Step, Iterable[Entry]]] = [
        ("Ability", "abilities", book.abilities.values()),
        ("Check", "abilities", book.checks.values()),
        ("Skill", "skills", book.skills.values()),
        ("Feature", "features", book.features.values()),
        *((kind.capitalize(), kind, book.backgrounds[kind].values()) for kind in BACKGROUNDS),
        ("Invocation", "powers", book.invocations.values()),
        ("Augmentation", "augmentations", book.augmentations.values()),
        ("Disadvantage", "disadvantages", book.disadvantages.values()),
        ("Occupation trait", "occupation", book.common_traits.values()),
        *((kind_name(kind).capitalize(), "companions", book.tables[kind].values()) for kind in _BUILT_FROM),
    ]
    for name, step, entries in tables:
        yield from (Topic(entry, name, step) for entry in entries)
    for part in book.vehicle_parts.values():
        yield Topic(part, f"Vehicle {part.kind}", "companions")
    for ready in book.ready_made.values():
        yield Topic(ready, f"Ready-made {ready.kind}", "companions")
    for item in book.items.values():
        if not item.innate:
            yield Topic(item, item.kind.capitalize(), "property")
    # A species that offers a trait is a better place to be taken to than one that is born with it.
    everyone = list(book.species.values())[::-1]
    owners = {grant.entry: species for species in everyone for grant in species.grants}
    owners |= {f"trait.{trait}": species for species in everyone for trait in species.optional_traits}
    for trait in book.species_traits.values():
        yield Topic(trait, "Species trait", "species", owners.get(f"trait.{trait.id}"))
    for kind in BACKGROUNDS:
        for owner in book.backgrounds[kind].values():
            yield from (Topic(trait, f"{owner.name} trait", kind, owner) for trait in owner.traits)


def _clues(book: Rulebook, entry: Entry) -> Iterator[_Clue]:
    """The name is the first."""
    yield _Clue(Match.NAME, entry.name.casefold(), entry.summary)
    yield from (_Clue(Match.ALIAS, alias.casefold(), f"Also called {alias}") for alias in entry.aliases)
    for effect, source in _effects(book, entry):
        why = source + effect_text(book, effect)
        lowers = effect.add < 0 or effect.roll == "disadvantage"
        named = Match.RAISES_AT_TIMES if effect.when else Match.RAISES
        if id_of(effect.to) != CHOICE:
            yield _Clue(Match.LOWERS if lowers else named, target_name(book, effect.to).casefold(), why, True)
        # What helps any skill at certain times would turn up for every skill, and seldom suit it.
        for name in () if effect.when and effect.to == "group.any" else _taken_in(book, entry, effect.to):
            match = Match.LOWERS if lowers else Match.RAISES_WITH_OTHERS
            link = "and so to" if kind_of(effect.to) == "ability" else "such as"
            yield _Clue(match, name.casefold(), f"{why}, {link} {name}", True)
    for ability, score in entry.sets.items() if isinstance(entry, Item) else ():
        name = book.abilities[ability].name
        yield _Clue(Match.RAISES, name.casefold(), f"Raises {name} to {signed(score)}", True)
    speeds = entry.speed if isinstance(entry, Species | Thrall | VehiclePart) else ()
    for mode in entry.modes if isinstance(entry, Perk) else speeds:
        yield _Clue(Match.RAISES, mode, f"Gives a {mode} speed", True)
    yield _Clue(Match.SUMMARY, entry.summary.casefold(), entry.summary)


def _effects(book: Rulebook, entry: Entry) -> Iterator[tuple[Effect, str]]:
    """Each with the words that say what it comes through, if not the entry itself."""
    if isinstance(entry, Perk | Background | Thrall | VehiclePart):
        yield from ((effect, "") for effect in entry.effects)
    if isinstance(entry, Species):
        yield from ((Effect(to=f"ability.{name}", add=add), "") for name, add in entry.abilities.items())
    if isinstance(entry, Disadvantage):
        yield from ((effect, f"{level.name}: ") for level in entry.levels for effect in level.effects)
    for grant in entry.grants if isinstance(entry, Perk | Species) else ():
        given = book.perk(grant.entry)
        for effect in given.effects:
            if grant.choice not in ("", CHOICE):
                yield (
                    effect.model_copy(update={"to": effect.to.replace(CHOICE, grant.choice)}),
                    f"{given.name}: ",
                )
            elif id_of(effect.to) != CHOICE:
                yield effect, f"{given.name}: "


def _taken_in(book: Rulebook, entry: Entry, target: Ref) -> list[str]:
    """The names of what an effect reaches without naming it: a group, a choice's options, a check."""
    if id_of(target) == CHOICE:
        return list(book.options(entry.choice).values()) if isinstance(entry, Perk) and entry.choice else []
    if kind_of(target) == "ability":
        return [check.name for check in book.checks.values() if check.ability == id_of(target)]
    grouped = book.skills_in((target,)) if kind_of(target) in ("group", "discipline") else ()
    return sorted(book.skills[skill].name for skill in grouped)
