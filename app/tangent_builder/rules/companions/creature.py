"""A companion's chassis and packages, looked up and turned into its makeup: ruling K3."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tangent_builder.campaign.findings import Finding, Speller
from tangent_builder.character.model import CompanionBuild, as_picks
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.companions import CompanionPackage, CompanionPart
from tangent_builder.rulebook.schema.mechanics import Effect
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.build.makeup import GivenEffects, Makeup
from tangent_builder.rules.stats.formulas import Formula, usual_formula
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.rules.stats.totals import stat_name

from .budget import tier_for

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

E = TypeVar("E", bound=Entry)
PACKAGES = ("species",)
"""The place of whatever a chassis, package or thrall gives."""
PEOPLE_ONLY = frozenset(
    ("karma", "karma_debt", "tech_level", "meta_level", "wealth", "equipment", "kit_cr", "reputation")
)


class Creature:
    """What cannot be looked up becomes a problem, and gives nothing."""

    def __init__(self, book: Rulebook, build: CompanionBuild, speller: Speller) -> None:
        self.book, self.build, self._speller = book, build, speller
        self.problems: list[Finding] = []
        self.thrall = self._find("thrall", book.thralls)
        form, function = self._find("form", book.forms), self._find("function", book.functions)
        self.form, self.function = (None, None) if self.thrall else (form, function)
        self.packages: list[CompanionPackage] = [each for each in (self.form, self.function) if each]
        usual = self.thrall.chassis if self.thrall else self.form.chassis[0] if self.form else ""
        picked = self._find("chassis", book.chassis)
        self.chassis = picked if picked and not self.thrall else book.chassis.get(usual)
        numbers, size = book.companion_numbers, self._find("size", book.sizes)
        self.own_size = (
            numbers.thrall_size
            if self.thrall
            else (self.form and self.form.size) or book.numbers.default_size
        )
        """The one that it has unless another is bought."""
        self.size = size.id if size and size.id in numbers.size_bp and not self.thrall else self.own_size

    def _find(self, key: str, table: Mapping[str, E]) -> E | None:
        if (picked := getattr(self.build, key)) and picked not in table:
            self.problems.append(self._speller.unknown_id("companions", (key,), key, picked, table))
        return table.get(picked or "")

    @property
    def name(self) -> str:
        """Such as "Predator Guardian"."""
        named: list[Entry | None] = [self.thrall] if self.thrall else [*self.packages] or [self.chassis]
        return " ".join(each.name for each in named if each) or "No chassis"

    def makeup(self, owner: Evaluation, budget: int, kit_filled: frozenset[str | None]) -> Makeup:
        numbers, tier = self.book.companion_numbers, tier_for(self.book, budget)
        has_vitality = not self.chassis or self.chassis.pools != "health"
        bonus = [
            Effect(to=key, add=amount)
            for key, amount in (("vitality", tier.pool), ("health", tier.pool), ("dr", tier.dr))
            if amount
        ]
        formulas: dict[str, Formula] = {
            "initiative": partial(_of_owner, owner.profile),
            "structure": _frail,
            "health": _frail,
            "karma": nothing,
        }
        return Makeup(
            "companion",
            owner,
            self.body(budget),
            lambda key: key not in PEOPLE_ONLY and (has_vitality or key != "vitality"),
            formulas if has_vitality else formulas | {"vitality": nothing},
            ranks=sum((Counter(each.skills) for each in self.packages), Counter[str]()),
            holdings=tuple(self.holdings()),
            effects=(GivenEffects(f"tier.{tier.id}", f"{tier.name} tier", tuple(bonus)),),
            size_bp=0 if self.size == self.own_size else numbers.size_bp[self.size],
            final_dice=bool(self.thrall),
            waived=self._printed_features(),
            kit_filled=kit_filled,
        )

    def body(self, budget: int) -> Species:
        thrall, abilities = self.thrall, Counter[str]()
        for package in self.packages:
            abilities.update(package.abilities)
        grants = {(each.entry, each.choice): each for package in self.packages for each in package.grants}
        return Species.model_construct(
            id="companion",
            name=self.name,
            lineage="",
            type=next(iter(self.book.species_types)),
            # The book gives a thrall no price, so it takes the place of one rank.
            bp=min(self.book.companion_numbers.thrall_bp, budget)
            if thrall
            else sum(each.bp for each in self.packages),
            size=self.own_size,
            speed=thrall.speed if thrall else {},
            structure=bool(self.chassis and self.chassis.pools == "structure")
            or bool(thrall and thrall.structure),
            abilities={"agility": thrall.agility} if thrall else dict(abilities),
            grants=tuple(grants.values()),
        )

    def holdings(self) -> Iterator[Holding]:
        def given(part: CompanionPart, giver: str, choice: str = "", source: str = "") -> Holding:
            """A source keeps a body's own parts apart from homebrew with the same id."""
            return Holding(
                self.book,
                "part",
                part,
                as_picks(choice),
                "companions",
                PACKAGES,
                source,
                granted_by=giver,
                inborn=True,
            )

        givers = {part: package for package in reversed(self.packages) for part in package.parts}
        for part, package in givers.items():
            yield given(self.book.parts[part], package.name, package.part_choices.get(part, ""))
        if (chassis := self.chassis) and chassis.immune:
            name = f"{chassis.name} chassis"
            own = CompanionPart(
                id=f"{chassis.id}-chassis", name=name, summary=chassis.summary, bp=0, immune=chassis.immune
            )
            yield given(own, name, source=f"chassis.{chassis.id}")
        if thrall := self.thrall:
            body = CompanionPart(
                id=f"{thrall.id}-body",
                name=thrall.name,
                summary=thrall.summary,
                bp=0,
                effects=thrall.effects,
                immune=thrall.immune,
            )
            yield given(body, thrall.name, source=f"thrall.{thrall.id}")
            yield given(
                CompanionPart(id=f"{thrall.id}-attack", name=thrall.attack, bp=0, weapon=thrall.weapon),
                thrall.name,
                source=f"thrall.{thrall.id}",
            )

    def _printed_features(self) -> frozenset[str]:
        """Those of a build that the book prints, if this one has all that it has."""
        build = self.build
        if not build.features:
            return frozenset()
        held = {"features": {each.id for each in build.features}, "parts": {each.id for each in build.parts}}
        for ready in self.book.ready_made.values():
            if ready.printed and "features" in ready.made:
                printed = CompanionBuild.model_validate(ready.made)
                if all(each.id in held[key] for key in held for each in getattr(printed, key)) and all(
                    getattr(build, key).get(name, 0) >= score
                    for key in ("abilities", "skills")
                    for name, score in getattr(printed, key).items()
                ):
                    return frozenset(each.id for each in printed.features)
        return frozenset()


def is_open_to_companions(book: Rulebook, feature: Feature) -> bool:
    """A companion has no Karma, powers, implants, property or followers, and buys its size outright."""
    return feature.category not in book.companion_numbers.closed_categories and not (
        feature.brings
        or feature.companion_bp
        or feature.augmentation_bp
        or feature.opens
        or feature.key_abilities
        or feature.size
        or feature.size_steps
        or feature.gives_item
        or (feature.effects and all(effect.to in PEOPLE_ONLY for effect in feature.effects))
    )


def _of_owner(owner: Profile, profile: Profile, key: str) -> Stat:
    stat = owner.stat(key)
    return (
        stat if stat.value is None else Stat.sum(key, stat.name, [Term("the owner's", stat.value, "owner")])
    )


def nothing(profile: Profile, key: str) -> Stat:
    return Stat.sum(key, stat_name(profile, key), [])


def _frail(profile: Profile, key: str) -> Stat:
    return made_frail(profile, usual_formula(profile, key))


def made_frail(profile: Profile, stat: Stat) -> Stat:
    """A part such as Fragile takes its share off Structure, or off Health where there is none."""
    for stack in profile.stacks if (stat.key == "structure") == profile.has_structure else ():
        if isinstance(part := stack.first.entry, CompanionPart):
            stat = stat.plus(
                stat.name, Term(part.name, stat.number * part.pool_percent // 100 - stat.number, stack.key)
            )
    return stat
