"""A character's ids, looked up in the rulebook."""

from collections import Counter
from collections.abc import Iterator

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.findings import Code, Finding, Speller, Step, removal
from tangent_builder.campaign.homebrew import unpack
from tangent_builder.character.companions import CompanionCharacter
from tangent_builder.character.model import (
    BACKGROUNDS,
    POOLS,
    BackgroundKind,
    Character,
    TakenTrait,
    as_picks,
)
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.backgrounds import Background
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.mechanics import CHOICE, Grant
from tangent_builder.rulebook.schema.perks import Disadvantage, Level, Trait
from tangent_builder.text import either, quoted

from .body import Body, needs_location, parts_for
from .build_rules import BuildRules
from .holdings import Holding, stack_up
from .possessions import Possession, look_up

CUSTOM_PART = "custom"


class Build:
    """What cannot be looked up, or is not on offer, becomes a problem. It costs nothing and gives nothing."""

    def __init__(self, character: Character, campaign: Campaign, rules: BuildRules) -> None:
        self.character = character
        self.campaign, self.rules = campaign, rules
        self.carried_homebrew = unpack(character, campaign)
        self.book = book = self.carried_homebrew.book
        self.banned = campaign.banned_in(book)
        self.speller = Speller()
        self.problems: list[Finding] = []
        makeup = rules.makeup
        self.species = makeup.body if makeup else book.species.get(character.species or "")
        self.faction = book.factions.get(character.faction or "")
        self.second_origin = book.origins.get(character.second_origin or "")
        self.archetype = book.archetypes.get(character.archetype or "")
        self.backgrounds: dict[BackgroundKind, Background] = {
            kind: entry
            for kind in BACKGROUNDS
            if (entry := book.backgrounds[kind].get(character.background(kind) or ""))
        }
        self.ranks: Counter[str] = Counter(makeup.ranks) if makeup else Counter()
        for pool in POOLS:
            self.ranks.update(character.skills.of(pool))
        self.borrowed: set[Place] = set()
        """Where the traits stand that a Background trait brings from a second occupation."""
        looked_up = list(look_up(book, character.items, self.speller))
        self.possessions = [found for found in looked_up if isinstance(found, Possession)]
        self.problems += [found for found in looked_up if isinstance(found, Finding)]
        taken = [*self._inborn(), *self._traits(), *self._features(), *self._disadvantages()]
        if makeup:
            self.possessions += makeup.possessions
            taken += [*makeup.holdings, *self._parts()]
        self.holdings = self._with_grants([*taken, *self._augmentations(), *self._equipped()])
        self.stacks = stack_up(self.holdings)
        self.body = Body(book, self.stacks)
        self.mended = {
            holding: fitting
            for holding in self.holdings
            if holding.level and holding.level.lacks and (fitting := self.body.replacement_for(holding.lacks))
        }
        """Ruling C11: each disadvantage that gives and does nothing, with the replacement that is fitted."""

    def _equipped(self) -> Iterator[Holding]:
        in_use = set()
        for owned in sorted(self.possessions, key=lambda owned: -owned.taken.rank):
            # Two of one item do no more than one.
            key = (owned.item.id, as_picks(owned.taken.choice) if owned.item.choice else ())
            if owned.equipped and not owned.taken.custom and key not in in_use:
                in_use.add(key)
                item, limit = owned.item, owned.item.repeat.limit
                ranks = min(max(owned.taken.rank, 1), limit if isinstance(limit, int) else 1)
                picks = as_picks(owned.taken.choice)
                yield from (
                    Holding(self.book, "item", item, picks, "property", owned.place) for _ in range(ranks)
                )

    def _augmentations(self) -> Iterator[Holding]:
        step: Step = "augmentations"
        for index, taken in enumerate(self.character.augmentations):
            place, table = (step, index), self.book.augmentations
            if not (entry := table.get(taken.id)):
                self.problems.append(self.speller.unknown_id(step, place, "augmentation", taken.id, table))
                continue
            parts, location = parts_for(self.book, entry), taken.location or ""
            if location and location not in parts:
                fits = either(quoted(parts)) or "the body as a whole"
                message = f'{entry.name} fits {fits}, not "{location}".'
                fix = removal((*place, "location"), label="Move it")
                self.problems.append(
                    Finding(Code.NOT_OFFERED, step, place, message, fix, entry.id, remedy="Move it")
                )
            location = location if location in parts and needs_location(self.book, entry) else ""
            yield Holding(
                self.book, "augmentation", entry, as_picks(taken.choice), step, place, location=location
            )

    def _inborn(self) -> Iterator[Holding]:
        if not (species := self.species):
            return
        own = {grant.entry for grant in species.grants}
        by_type = [grant for grant in self.book.species_types[species.type].grants if grant.entry not in own]
        for grant in (*species.grants, *by_type):
            pick = grant.choice or self.character.picks.species.choices.get(
                self.book.perk(grant.entry).id, ""
            )
            if not grant.choice and pick not in (self.open_options(grant) or (pick,)):
                pick = ""
            yield from self._granted(grant, as_picks(pick), "species", ("species",), species.name, True)

    def open_options(self, grant: Grant) -> dict[str, str]:
        """What the player may pick for an inborn entry. Empty where any text will do."""
        choice = self.book.perk(grant.entry).choice
        options = self.book.options(choice) if choice else {}
        return {pick: name for pick, name in options.items() if not grant.among or pick in grant.among}

    def open_grants(self) -> list[Grant]:
        """The inborn entries whose choice the species leaves to the player."""
        grants = self.species.grants if self.species else ()
        return [grant for grant in grants if not grant.choice and self.book.perk(grant.entry).choice]

    def _granted(
        self, grant: Grant, picks: tuple[str, ...], step: Step, place: Place, giver: str, inborn: bool
    ) -> list[Holding]:
        entry = self.book.perk(grant.entry)
        levels = entry.levels if isinstance(entry, Disadvantage) else ()
        level = next((level for level in levels if level.name == grant.level), None)
        kind = grant.entry.partition(".")[0]
        return [
            Holding(self.book, kind, entry, picks, step, place, granted_by=giver, inborn=inborn, level=level)
            for _ in range(grant.ranks)
        ]

    def _with_grants(self, taken: list[Holding]) -> tuple[Holding, ...]:
        granted = {holding.ref for holding in taken if holding.granted_by}
        holdings = list(taken)
        for giver in holdings:  # Grows as it goes, so that a granted entry can grant in turn.
            for grant in giver.entry.grants:
                if grant.choice or grant.entry not in granted:
                    granted.add(grant.entry)
                    picks = giver.picks if grant.choice == CHOICE else as_picks(grant.choice)
                    holdings += self._granted(
                        grant, picks, giver.step, giver.place, giver.entry.name, giver.inborn
                    )
        return tuple(sorted(holdings, key=lambda holding: not holding.granted_by))

    def _features(self) -> Iterator[Holding]:
        for index, taken in enumerate(self.character.features):
            place = ("features", index)
            if entry := self.book.features.get(taken.id):
                yield Holding(self.book, "feature", entry, as_picks(taken.choice), "features", place)
            else:
                self.problems.append(
                    self.speller.unknown_id("features", place, "feature", taken.id, self.book.features)
                )

    def _parts(self) -> Iterator[Holding]:
        step: Step = "companions"
        character, table = self.character, self.book.parts
        for index, taken in enumerate(character.parts if isinstance(character, CompanionCharacter) else ()):
            place = ("parts", index)
            if not taken.id:
                own = CompanionPart(id=CUSTOM_PART, name=taken.name.strip() or "Custom part", bp=taken.bp)
                yield Holding(self.book, "part", own, (), step, place, source=str(index))
            elif entry := table.get(taken.id):
                yield Holding(self.book, "part", entry, as_picks(taken.choice), step, place)
            else:
                self.problems.append(self.speller.unknown_id(step, place, "part", taken.id, table))

    def second_occupations(self) -> Counter[str]:
        """How many traits may be borrowed from each other occupation."""
        return Counter(
            pick
            for taken in self.character.traits
            if taken.from_ == "occupation"
            and (entry := self.book.common_traits.get(taken.id))
            and entry.choice
            and entry.choice.kind == "occupation"
            for pick in as_picks(taken.choice)[:1]
        )

    def _traits(self) -> Iterator[Holding]:
        loans = self.second_occupations()
        for index, taken in enumerate(self.character.traits):
            place, kind = ("traits", index), taken.from_
            source = taken.source or self.character.background(kind) or ""
            entry, listed_by = self._find_trait(taken, source)
            if entry is None:
                self.problems.append(self._missing_trait(taken, source, place))
                continue
            second = self.character.second_origin if kind == "origin" else None
            if listed_by and source not in (self.character.background(kind), second):
                if kind != "occupation" or loans[source] < 1:
                    message = (
                        f"{entry.name} is a trait of the {self.book.name(listed_by)} {kind}, which this "
                        f"character does not have."
                    )
                    self.problems.append(
                        Finding(
                            Code.NOT_OFFERED,
                            kind,
                            place,
                            message,
                            removal(place),
                            entry.id,
                            remedy=f"Remove it, or go back to that {kind}",
                        )
                    )
                    continue
                loans[source] -= 1
                self.borrowed.add(place)
            yield Holding(self.book, "trait", entry, as_picks(taken.choice), kind, place, listed_by)

    def _find_trait(self, taken: TakenTrait, source: str) -> tuple[Trait | None, str]:
        if taken.from_ == "species":
            return self.book.species_traits.get(taken.id), ""
        if taken.from_ == "occupation" and taken.id in self.book.common_traits:
            return self.book.common_traits[taken.id], ""
        owner = self.book.backgrounds[taken.from_].get(source)
        listed = next((trait for trait in owner.traits if trait.id == taken.id), None) if owner else None
        return listed, f"{taken.from_}.{source}"

    def _missing_trait(self, taken: TakenTrait, source: str, place: Place) -> Finding:
        kind, book = taken.from_, self.book
        owner = book.backgrounds[kind].get(source)
        owners = (*book.origins.values(), *book.occupations.values())
        every = {trait.id: trait for entry in owners for trait in entry.traits}
        every |= book.species_traits | book.common_traits
        if known := every.get(taken.id):
            lister = f"The {owner.name} {kind}" if owner else f"No {kind} is chosen, so the character"
            message = f"{lister} does not offer the trait {known.name}."
            return Finding(
                Code.NOT_OFFERED,
                kind,
                place,
                message,
                removal(place),
                taken.id,
                remedy="Remove it or take another",
            )
        offered = {trait.id: trait for trait in owner.traits} if owner and owner.traits else every
        return self.speller.unknown_id(kind, place, "trait", taken.id, offered)

    def _disadvantages(self) -> Iterator[Holding]:
        step: Step = "disadvantages"
        for index, taken in enumerate(self.character.disadvantages):
            place = ("disadvantages", index)
            if not (entry := self.book.disadvantages.get(taken.id)):
                table = self.book.disadvantages
                self.problems.append(self.speller.unknown_id(step, place, "disadvantage", taken.id, table))
                continue
            meant = [taken.level] if taken.level else self.book.level_names(entry.id, taken.bp)
            levels = [
                level
                for level in entry.levels
                if level.allows(taken.bp) and level.name.casefold() in map(str.casefold, meant)
            ]
            if not levels:
                is_named = len(meant) == 1 and (taken.level or len(entry.levels) > 1)
                asked = f'"{meant[0]}" at {taken.bp} BP' if is_named else f"{taken.bp} BP"
                message = f"{entry.name} is not offered as {asked}."
                self.problems.append(
                    Finding(
                        Code.NOT_OFFERED,
                        step,
                        place,
                        message,
                        removal(place),
                        entry.id,
                        remedy=f"Take {either(map(_offer, entry.levels))}",
                    )
                )
                continue
            # Bands of a range may overlap and change nothing; fixed levels that share a value differ.
            if len(levels) > 1 and levels[0].up_to is None:
                names = either(level.name for level in levels)
                message = f"{entry.name} at {taken.bp} BP can be {names}."
                self.problems.append(
                    Finding(
                        Code.INCOMPLETE,
                        step,
                        place,
                        message,
                        subject=entry.id,
                        remedy="Say which level it is",
                    )
                )
            picks = as_picks(taken.choice)
            yield Holding(self.book, "disadvantage", entry, picks, step, place, level=levels[0], bp=taken.bp)


def _offer(level: Level) -> str:
    return f"{level.name} ({level.bp}{f' to {level.up_to}' if level.up_to else ''} BP)"
