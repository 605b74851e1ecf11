"""The choices that a species, faction or occupation asks for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tangent_builder.character.edits import Edit, put
from tangent_builder.character.model import BackgroundKind
from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.places import Place
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.build import Build
from tangent_builder.text import counted, either


class Question(NamedTuple):
    place: Place
    name: str
    about: str
    options: Mapping[str, str]
    """Empty where any text will do."""
    value: str
    among: tuple[str, ...] | None = None
    """For one slot of a list of picks: that list. The slot's index ends `place`."""

    @property
    def is_open(self) -> bool:
        """A list has no gaps, so only its next slot can be filled."""
        return self.among is None or int(self.place[-1]) <= len(self.among)

    def answer(self, value: str) -> Edit:
        if self.among is None:
            return put(self.place, value or None)
        index = int(self.place[-1])
        picks = (*self.among[:index], value, *self.among[index + 1 :])
        return put(self.place[:-1], tuple(filter(None, picks)))


def questions(evaluation: Evaluation, kind: BackgroundKind) -> list[Question]:
    own = (*_of_species(evaluation.build), *_key_ability(evaluation)) if kind == "species" else ()
    return [*own, *_skills(evaluation, kind)]


def _slot(
    place: Place, index: int, name: str, about: str, options: Mapping[str, str], picked: tuple[str, ...]
) -> Question:
    value = "".join(picked[index : index + 1])
    return Question((*place, index), name, "" if index else about, options, value, picked)


def _of_species(build: Build) -> Iterator[Question]:
    if not (species := build.species):
        return
    book, picks = build.book, build.character.picks.species
    if pick := species.ability_picks:
        about = f"{species.name} gives {counted(pick.count, 'free +1')} to put on abilities."
        names = {
            ability.id: ability.name
            for ability in book.abilities.values()
            if not pick.among or f"ability.{ability.id}" in pick.among
        }
        for index in range(pick.count):
            name = f"Free +1, no. {index + 1}" if pick.count > 1 else "Free +1"
            yield _slot(("picks", "species", "abilities"), index, name, about, names, picks.abilities)
    if species.castes:
        castes = {
            caste: f"{caste}: {', '.join(target_name(book, ref) for ref in refs)}"
            for caste, refs in species.castes.items()
        }
        about = "A caste makes more features cheaper."
        yield Question(("picks", "species", "caste"), "Caste", about, castes, picks.caste or "")
    for grant in build.open_grants():
        entry = book.perk(grant.entry)
        if entry.choice:
            about = f"Born with {entry.name}. {entry.summary}"
            place, name = ("picks", "species", "choices", entry.id), f"{entry.name}: {entry.choice.noun}"
            yield Question(place, name, about, build.open_options(grant), picks.choices.get(entry.id, ""))


def _key_ability(evaluation: Evaluation) -> Iterator[Question]:
    profile = evaluation.profile
    if evaluation.build.species and len(profile.key_ability_options) > 1:
        names = {option: evaluation.book.abilities[option].name for option in profile.key_ability_options}
        about = "Your powers are rolled with their key ability."
        yield Question(("key_ability",), "Key ability", about, names, profile.key_ability or "")


def _skills(evaluation: Evaluation, kind: BackgroundKind) -> Iterator[Question]:
    book, pool = evaluation.book, evaluation.pools[kind]
    if not pool.pick:
        return
    groups = either(target_name(book, ref) for ref in pool.pick.among)
    about = f"Add {counted(pool.pick.count, 'skill')} to those its points may go to, from {groups}."
    names = {skill: book.skills[skill].name for skill in pool.pickable}
    for index in range(pool.pick.count):
        own = pool.picked[index : index + 1]
        free = {skill: name for skill, name in names.items() if skill in own or not pool.lists(skill)}
        options = dict(sorted(free.items(), key=lambda option: option[1]))
        yield _slot(("picks", kind, "skills"), index, f"Skill {index + 1}", about, options, pool.picked)
