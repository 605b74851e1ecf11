"""A design and its crew, turned into the makeup that a vehicle's stats come from: ruling V3."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, get_args

from tangent_builder.character.companions import as_character
from tangent_builder.character.model import CompanionBuild, TakenItem
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.mechanics import Effect, Mode, Trigger
from tangent_builder.rulebook.schema.vehicles import MountedPart, VehiclePart
from tangent_builder.rulebook.schema.weapons import WeaponBoost
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.build.makeup import GivenEffects, Makeup
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.effects.active import hindered_defense, multiplied, slowed
from tangent_builder.rules.stats.formulas import Formula, usual_formula
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.skills import skill_ability
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.rules.stats.totals import absent, total

from .design import Design

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_SHOWN = (
    "structure",
    "dr",
    "defense",
    "initiative",
    "handling",
    "ability.strength",
    "check.might",
    "check.reflex",
)
_NO_PILOT = "no pilot"

HULL = "hull"
"""The id of the part that every vehicle has, which only carries its immunities."""


class Crew(NamedTuple):
    """None where nobody is at that station."""

    pilot: Profile | None
    gunner: Profile | None


def operator_with(
    owner: Evaluation, name: str, abilities: Mapping[str, int], ranks: Mapping[str, int]
) -> Profile:
    """A core, or someone who has no file here, with only these numbers."""
    build = CompanionBuild.model_construct(abilities=dict(abilities), skills=dict(ranks))
    return owner.nested(as_character(name, build), owner.rules._replace(stage=None)).profile


def usual_crew(owner: Evaluation, design: Design) -> Crew:
    """An automaton runs itself. The owner flies and fires anything else."""
    if not (core := design.processor):
        return Crew(owner.profile, owner.profile)
    parts = {each.part.id: each.part for each in design.fitted}.values()
    effects = (
        each for part in parts for each in part.effects if each.to == "ability.strength" and not each.when
    )
    abilities = core.abilities | {
        "strength": (design.size.strength if design.size else 0) + sum(each.add for each in effects),
        "agility": design.frame.handling if design.frame else 0,
    }
    ranks = {skill: rank for skill, rank in design.made.skills.items() if rank > 0}
    mind = operator_with(owner, core.name, abilities, ranks)
    return Crew(mind, mind)


class Vehicle:
    def __init__(self, owner: Evaluation, design: Design, crew: Crew, *, runs_itself: bool) -> None:
        self.owner, self.design, self.crew, self.book = owner, design, crew, design.book
        self._core = design.processor if runs_itself else None
        self._fired = {part.weapon.skill for each in design.fitted if (part := each.part).weapon}
        self._used = sorted(
            {*self._fired, design.numbers.piloting, "stealth", *(design.made.skills if self._core else ())}
            & self.book.skills.keys()
        )

    def operator(self, skill: str) -> Profile | None:
        return self.crew.gunner if skill in self._fired else self.crew.pilot

    def makeup(self) -> Makeup:
        book, design = self.book, self.design
        ranks = {skill: crew.build.ranks[skill] for skill in self._used if (crew := self.operator(skill))}
        # Piloting stands in for the Defense skill, so it also says how many defenses there are.
        ranks[book.combat.defense_skill] = ranks.get(design.numbers.piloting, 0)
        formulas: dict[str, Formula] = {
            **{f"ability.{name}": self._ability for name in book.abilities},
            **{f"check.{name}": self._check for name in book.checks},
            **{f"speed.{mode}": self._speed for mode in get_args(Mode)},
            **dict.fromkeys(("toughness", "karma"), total),
            "structure": self._structure,
            "dr": lambda profile, key: total(profile, key)._replace(name="Armor DR"),
            "handling": lambda profile, key: total(profile, key, self._frame),
            "defense": self._defense,
            "initiative": self._initiative,
            f"skill.{design.numbers.piloting}": self._piloting,
        }
        body = Species.model_construct(
            id="vehicle",
            name=design.name,
            lineage="",
            type=next(iter(book.species_types)),
            bp=0,
            size=design.size.id if design.size else None,
            structure=True,
        )
        return Makeup(
            "vehicle",
            self.owner,
            body,
            self._shows,
            formulas,
            ranks=ranks,
            holdings=tuple(self._holdings()),
            possessions=tuple(self._shields()),
            effects=tuple(self._of_crew()),
            operator=self.operator,
        )

    def _shows(self, key: str) -> bool:
        kind = kind_of(key)
        is_cores = bool(self._core and kind == "ability" and id_of(key) != "stamina")
        return key in _SHOWN or kind == "speed" or is_cores or (kind == "skill" and id_of(key) in self._used)

    @property
    def _frame(self) -> Term:
        frame = self.design.frame
        return Term(f"{frame.name} frame", frame.handling, "frame") if frame else Term("", 0)

    def _handling(self, profile: Profile) -> Term:
        """A core's Agility is the frame's handling already."""
        return Term(
            NAMES["handling"],
            profile.stat("handling").number - (self._frame.amount if self._core else 0),
            "handling",
        )

    def _structure(self, profile: Profile, key: str) -> Stat:
        hull = self.design.hull
        return total(profile, key, Term(f"{profile.size.name} size", hull.structure if hull else 0, "size"))

    def _ability(self, profile: Profile, key: str) -> Stat:
        if key == "ability.strength":
            return total(profile, key, Term(f"{profile.size.name} size", profile.size.strength, "size"))
        return self._of_pilot(profile, key) if key != "ability.stamina" else total(profile, key)

    def _check(self, profile: Profile, key: str) -> Stat:
        """Its body is its own, and its wits are its pilot's."""
        is_bodily = self.book.checks[id_of(key)].ability in ("strength", "stamina")
        return usual_formula(profile, key) if is_bodily else self._of_pilot(profile, key)

    def _of_pilot(self, profile: Profile, key: str) -> Stat:
        if not (pilot := self.crew.pilot) or (theirs := pilot.stat(key)).value is None:
            return absent(profile, key, _NO_PILOT)
        return total(profile, key, Term(self._whose(theirs.name), theirs.value, "pilot"))

    def _whose(self, name: str) -> str:
        return f"{'core' if self._core else 'pilot'}'s {name}"

    def _speed(self, profile: Profile, key: str) -> Stat:
        drives = [
            Term(each.part.name, self.design.speed_of(feet), f"vehicle-part.{each.part.id}")
            for each in self.design.fitted
            for mode, feet in each.part.speed.items()
            if mode == id_of(key)
        ]
        if not drives:
            return Stat.sum(key, NAMES[key], [])
        drive, pilot = max(drives, key=lambda term: term.amount), self.crew.pilot
        percents = pilot.stat("vehicle_speed").terms if pilot else ()
        flown = (each._replace(amount=drive.amount * each.amount // 100) for each in percents)
        stat = total(profile, key, drive, *flown).at_least_zero()
        return slowed(profile, multiplied(stat._replace(name="Ground" if key == "speed.walk" else stat.name)))

    def _defense(self, profile: Profile, key: str) -> Stat:
        skills = self.book.combat.defense_skill, self.design.numbers.piloting
        if not (pilot := self.crew.pilot) or (agility := skill_ability(pilot, skills[0])).value is None:
            return absent(profile, key, f"{_NO_PILOT}, so attacks on it are unopposed")
        rank = Term(f"{self.book.skills[skills[1]].name} rank", pilot.build.ranks[skills[1]], "rank")
        stat = total(
            profile,
            key,
            Term(self._whose(agility.name), agility.value, agility.key),
            rank,
            self._handling(profile),
        )
        return hindered_defense(profile, stat, agility.value)

    def _initiative(self, profile: Profile, key: str) -> Stat:
        if not (pilot := self.crew.pilot):
            return absent(profile, key, _NO_PILOT)
        if core := self._core:
            alertness = self.book.skills[self.design.numbers.alertness]
            terms = [
                Term(self._whose("Agility"), pilot.stat("ability.agility").number, "ability.agility"),
                Term(f"{alertness.name} rank", pilot.build.ranks[alertness.id], "rank"),
                Term(core.name, core.rating, "rating"),
            ]
        else:
            terms = [Term(self._whose(NAMES[key]), pilot.stat(key).number, "pilot")]
        return total(profile, key, *terms, self._handling(profile), *profile.modifiers(["check.reflex"])[0])

    def _piloting(self, profile: Profile, key: str) -> Stat:
        stat = usual_formula(profile, key)
        return stat.plus(stat.name, self._handling(profile))

    def _of_crew(self) -> Iterator[GivenEffects]:
        """What adds to their skills, and what ails them. Their own weapons' bonuses stay with those."""
        for skill in self._used:
            for term in crew.skill_modifiers(skill)[0] if (crew := self.operator(skill)) else ():
                yield GivenEffects(
                    f"crew/{term.key}", term.label, (Effect(to=f"skill.{skill}", add=term.amount),)
                )
        for key, crew in (("strike", self.crew.gunner), ("defense", self.crew.pilot)):
            for each in crew.conditions if crew else ():
                effects = tuple(effect for effect in each.entry.effects if effect.to == key)
                yield GivenEffects(f"crew/{each.key}", each.name, effects)

    def _holdings(self) -> Iterator[Holding]:
        """Each weapon and each layer counts. Two of anything else do no more than one."""
        design, seen = self.design, Counter[str]()
        replaced = {each.part.replaces for each in design.fitted}
        hull = MountedPart(id=HULL, name="Hull", immune=design.numbers.immune)
        yield Holding(self.book, "vehicle-part", hull, (), "companions", (), "0", design.name, True)
        for each in design.fitted:
            part = each.part
            seen[part.id] += 1
            number = seen[part.id]
            is_spare = part.id in replaced or (number > 1 and not part.weapon)
            entry = MountedPart.model_construct(
                id=part.id,
                name=f"{part.name} no. {number}"
                if number > 1 and part.weapon and part.weapon.capacity
                else part.name,
                summary=part.summary,
                weapon=part.weapon,
                ignores=part.ignores,
                boosts=WeaponBoost(on="own") if part.weapon and part.effects else None,
                effects=(*self._plating(part), *(() if is_spare else _effects(part))),
            )
            yield Holding(self.book, "vehicle-part", entry, (), "companions", each.place, str(number))

    def _plating(self, part: VehiclePart) -> Iterator[Effect]:
        if not (plating := part.plating):
            return
        dr = self.design.scaled(plating.dr)
        if plating.stops == "meta":
            yield Effect(to="dr", add=dr, when="against psionic or magical harm")
        elif plating.stops == "all" and not plating.spent:
            yield Effect(to="dr", add=dr)
        else:
            every = {rule.family for rule in self.book.fighting.damage_types.values()}
            trigger = Trigger(
                against=tuple(sorted(every)) if plating.stops == "all" else (plating.stops,),
                spent=plating.spent,
            )
            kind = "" if plating.stops == "all" else f"{plating.stops} "
            yield Effect(
                to="dr",
                add=dr,
                when=f"against one {kind}hit" if plating.spent else f"against {kind}damage",
                trigger=trigger,
            )

    def _shields(self) -> Iterator[Possession]:
        seen = Counter[str]()
        for each in self.design.fitted:
            if field := each.part.field:
                item = Item(
                    id=each.part.id, name=each.part.name, kind="field", field=self.design.shield_of(field)
                )
                seen[item.id] += 1
                yield Possession(
                    f"{seen[item.id]}/vehicle-part.{item.id}", item, TakenItem(id=item.id), each.place
                )


def _effects(part: VehiclePart) -> Iterator[Effect]:
    for effect in part.effects:
        yield (
            effect.model_copy(update={"when": "with this weapon"})
            if part.weapon and not effect.when
            else effect
        )
