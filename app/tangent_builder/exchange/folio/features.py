"""Folio's one list of features, which also holds traits and what the species gives."""

from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from tangent_builder.campaign.findings import Code, Severity
from tangent_builder.character.model import as_picks
from tangent_builder.rulebook.schema.perks import Feature, Perk

from .choices import FoundChoice, chosen, find, picks_from
from .dialect import dialect
from .draft import FolioDraft
from .names import Names, stem
from .source import Source
from .wording import quote

_SOURCES = ("", "origin", "occupation", "species")
_WEIGHED_TOGETHER = 3
_MOST_WEIGHED = 12
_MOST_INHERITED = 20
_LONGEST_LIST_WEIGHED = 80


class PerkReading(NamedTuple):
    source: str
    """Where the trait is from. Empty for a feature."""
    found: FoundChoice[Perk]
    picks: tuple[str, ...]


class _Weight(NamedTuple):
    """The least is best."""

    minus_entries: int
    faults: int
    spent: int
    open: int
    """Those of the faults that are only choices to make."""


class FeatureReader:
    def __init__(self, draft: FolioDraft) -> None:
        self.draft, self.log = draft, draft.log
        book, self.build = draft.book, draft.evaluation().build
        traits = {kind: entry.traits for kind, entry in self.build.backgrounds.items()}
        species = self.build.species
        pickers = [picks.species_options for picks in species.feature_picks] if species else []
        options = book.species_traits if {"any", "any-trait"} & set(pickers) else ()
        self.tables: list[Names[Perk]] = [
            Names(book.features.values()),
            Names(traits.get("origin", ())),
            Names((*traits.get("occupation", ()), *book.common_traits.values())),
            Names(
                book.species_traits[key] for key in options or (species.optional_traits if species else ())
            ),
        ]
        self.inborn = [holding for holding in self.build.holdings if holding.inborn]
        self.readings: list[list[PerkReading]] = []
        self._bonuses: list[str] = []
        self._given: set[str] = set()

    def read(self, source: Source) -> None:
        awakening = next(entry for entry in self.draft.book.features.values() if _awakens(entry))
        disciplines = Names(self.draft.book.disciplines.values())
        for key in ("features", "awakened"):
            for entry in source.entries(key):
                name = entry.line("name")
                if key == "awakened" and disciplines.exact(name):
                    name = f"{awakening.name}: {name}"
                custom = self._read(entry, name)
                self.draft.skip_catalogue(entry, custom=custom)
        self._take_bonuses()

    def _read(self, entry: Source, name: str) -> bool:
        """Whether it is a custom feature."""
        category = stem(entry.line("category"))
        inherent, bonus = (
            category == stem(c) for c in (dialect().inherent_category, dialect().bonus_category)
        )
        if inherent or bonus:
            # Folio adds them again whenever the species is chosen.
            if stem(name) in self._given:
                return False
            self._given.add(stem(name))
        if self._is_inborn(name, inherent):
            self.log.gather("What comes with the species is not bought", quote(name))
        elif bonus:
            self._bonuses.append(name)
        elif inherent:
            self._inherit(name, self.draft.summary(entry))
        elif found := find(self.tables, name):
            self.readings.append([self._reading(each) for each in found])
        else:
            bp = max(entry.number("cp") or 0, self.draft.book.numbers.feature_bp)
            key = self.draft.invent("feature", name, f" for {bp} BP", self.draft.summary(entry), bp=bp)
            if {"id": key} in self.draft.keys.get("features", ()):
                self._repeats(name)
            else:
                self.draft.add("features", {"id": key})
            return True
        return False

    def _take_bonuses(self) -> None:
        """Folio adds all that a species may pick from. Those are taken that are legal and free here."""
        taken: list[PerkReading] = []
        left: list[str] = []
        for index, name in enumerate(self._bonuses):
            if self.draft.custom_species and not name.casefold().endswith(" features"):
                self._inherit(name, "")
                continue
            found = find(self.tables, name) if index < _MOST_WEIGHED else []
            readings = [self._reading(each) for each in found if not each.match.guessed]
            own = (each for each in readings if each.source in ("", "species"))
            free = next((each for each in own if self._adds_nothing(taken, each)), None)
            if free:
                taken.append(free)
                self.readings.append([free])
                self.log.gather("Taken free, of the species' bonus features", free.found.match.entry.name)
            else:
                left.append(name)
                heading = (
                    "Folio's species bonus also lists these, which are not free here and are in the notes"
                )
                self.log.gather(heading, quote(name), guess=True)
        if left:
            self.log.keep("Species bonus in Folio", left)

    def _adds_nothing(self, taken: list[PerkReading], reading: PerkReading) -> bool:
        before, after = self._cost(tuple(taken)), self._cost((*taken, reading))
        return after.spent <= before.spent and after.faults - after.open <= before.faults - before.open

    def _reading(self, found: FoundChoice[Perk]) -> PerkReading:
        picks = picks_from(self.draft, found.match.entry.choice, found.detail)
        return PerkReading(_SOURCES[found.table], found, picks or ())

    def _is_inborn(self, name: str, inherent: bool) -> bool:
        for holding in self.inborn:
            for found in find([Names([holding.entry])], name):
                repeat, picks = holding.entry.repeat, picks_from(self.draft, holding.choice, found.detail)
                other = bool(picks and holding.picks) and picks != holding.picks and repeat.multiple
                if other or (not inherent and (found.match.guessed or repeat.ranked)):
                    continue
                if picks and not holding.picks:
                    self.draft.table("picks", "species", "choices")[holding.entry.id] = picks[0]
                self.inborn.remove(holding)
                return True
        return False

    def _inherit(self, name: str, summary: str) -> None:
        draft = self.draft
        if not (species := draft.custom_species):
            giver = self.build.species.name if self.build.species else "A character with no species"
            self.log.keep("Inherent in Folio", f"{name}. {summary}".strip())
            self.log.gather(f"{giver} does not get these here, so they are only in the notes", quote(name))
            return
        if len(species.get("grants", ())) >= _MOST_INHERITED:
            self.log.keep(
                "Inherent in Folio", f"{name}. {summary}", f"The species has no room for {quote(name)}."
            )
            return
        tables: list[Names[Perk]] = [self.tables[0], Names(draft.book.species_traits.values())]
        if found := next(iter(find(tables, name)), None):
            draft.matched("inherent feature", found.name, found.match)
            grant = {"entry": f"{('feature', 'trait')[found.table]}.{found.match.entry.id}"}
            if picks := as_picks(chosen(draft, found, found.match.entry.choice).get("choice")):
                grant["choice"] = picks[0]
        else:
            grant = {"entry": f"trait.{draft.invent('trait', name, summary=summary)}"}
        species["grants"] = [*species.get("grants", ()), grant]
        self.log.gather("Made part of the custom species", quote(name))

    def settle(self) -> None:
        """Reads each name as a feature or a trait, whichever is legal and cheapest."""
        picked = [readings[0] for readings in self.readings]
        doubtful = [index for index, readings in enumerate(self.readings) if len(readings) > 1]
        doubtful = doubtful[:_MOST_WEIGHED] if len(picked) <= _LONGEST_LIST_WEIGHED else []
        for start in range(0, len(doubtful), _WEIGHED_TOGETHER):
            group = doubtful[start : start + _WEIGHED_TOGETHER]
            ways = product(*(self.readings[i] if i in group else [now] for i, now in enumerate(picked)))
            picked = list(min(ways, key=self._cost))
        for reading, repeated in _with_repeats(picked):
            found = reading.found
            if repeated:
                self._repeats(f"{found.name} {found.detail}")
                continue
            self.draft.matched("trait" if reading.source else "feature", found.name, found.match)
            if reading.source:
                self.log.gather(f"Read as traits from the {reading.source}", found.match.entry.name)
            chosen(self.draft, found, found.match.entry.choice)
        self.draft.keys |= self._keys(picked)

    def _keys(self, readings: Iterable[PerkReading]) -> dict[str, list[dict[str, Any]]]:
        keys = {"features": list(self.draft.keys.get("features", ())), "traits": []}
        for (source, found, picks), repeated in _with_repeats(readings):
            taken = {"id": found.match.entry.id, "choice": picks[0] if len(picks) == 1 else picks or None}
            if not repeated:
                keys["traits" if source else "features"].append(taken | ({"from": source} if source else {}))
        return keys

    def _cost(self, readings: tuple[PerkReading, ...]) -> _Weight:
        keys = self._keys(readings)
        evaluation = self.draft.evaluation(**keys)
        faults = [
            f for f in evaluation.findings if f.severity is Severity.ILLEGAL and f.code != Code.OVER_BUDGET
        ]
        unmade = sum(fault.code == Code.INCOMPLETE for fault in faults)
        return _Weight(-sum(map(len, keys.values())), len(faults), evaluation.ledger.spent, unmade)

    def _repeats(self, name: str) -> None:
        self.log.tell(f"{quote(name)} is listed again and can be held only once, so it is bought once.")


def _awakens(entry: Feature) -> bool:
    return bool(entry.key_abilities and entry.choice and entry.choice.kind == "discipline")


def _with_repeats(readings: Iterable[PerkReading]) -> list[tuple[PerkReading, bool]]:
    """Each reading, and whether it repeats an earlier one that cannot be taken twice."""
    seen, marked = set(), []
    for reading in readings:
        entry = reading.found.match.entry
        key = (reading.source, entry.id, stem(reading.found.detail) if not reading.picks else reading.picks)
        again = entry.repeat.ranked or (entry.repeat.multiple and not reading.picks)
        marked.append((reading, key in seen and not again))
        seen.add(key)
    return marked
