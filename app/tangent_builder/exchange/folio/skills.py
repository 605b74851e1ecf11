"""Skills: each is a family of keys, such as `skill-physical-stealth-rank`."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.costs.payers import cheapest_split
from tangent_builder.text import counted

from .dialect import dialect
from .draft import FolioDraft
from .names import NameMatch, Names, stem
from .source import MOST_ENTRIES, Log, Source, listing, quote

_KEY = re.compile(r"skill-(.{1,200})-(rank|base|mod|name|group|subcategory)")


class Written(NamedTuple):
    id: str
    name: str
    rank: int
    ability: str
    groups: tuple[str, ...]
    """As Folio names them, the narrowest first."""


class SkillReader:
    def __init__(self, draft: FolioDraft) -> None:
        self.draft, self.book, self.log = draft, draft.book, draft.log
        self.meta = self.book.skills_in((f"group.{dialect().meta_group}",))
        self._mundane = Names(skill for skill in self.book.skills.values() if skill.id not in self.meta)
        self._meta = Names(skill for skill in self.book.skills.values() if skill.id in self.meta)
        self._groups = Names(self.book.skill_groups.values())
        self._ids: dict[str, str] = {}
        self._invoked: Counter[str | None] = Counter()
        self.ranks: dict[str, int] = {}

    def read(self, source: Source) -> None:
        powers, copy = Names(self.book.invocations.values()), Source(source.left, Log())
        named = (powers.exact(entry.line("name")) for entry in copy.entries("invocations"))
        self._invoked.update(power.skill for power in named if power)
        written = self._families(source)
        written += self._only_in_list(source, written)
        found = [(each, self._match(each)) for each in written]
        ranks, rebased = self.ranks, []
        for each, match in sorted(found, key=lambda pair: (not pair[1] or pair[1].guessed, -pair[0].rank)):
            known = match if match and not (match.guessed and match.entry.id in ranks) else None
            if not each.rank:
                if known:
                    self._ids[each.id] = known.entry.id
                else:
                    self.log.keep("Skill at rank 0", each.name, f"The skill {quote(each.name)} has no ranks.")
                continue
            if known:
                self.draft.matched("skill", each.name, known)
                if known.guessed:
                    self.log.keep(f"{known.entry.name} in Folio", each.name)
                if each.ability and each.ability != known.entry.ability:
                    rebased.append(known.entry.name)
            self._ids[each.id] = skill = known.entry.id if known else self._invent(each)
            if skill in ranks:
                why = f"{quote(each.name)} at rank {each.rank} repeats a skill; the higher rank counts."
                self.log.keep(f"Skill {each.name}", each.rank, why)
            ranks.setdefault(skill, each.rank)
        if rebased:
            self.log.tell(f"The rules' ability is used, and not Folio's, for {listing(sorted(rebased))}.")
        self._pay_for(ranks)

    def best_discipline(self) -> str:
        every = (skill.id for skill in self.book.skills.values() if skill.discipline)
        return max(every, key=lambda skill: self.ranks.get(skill, 0))

    def find(self, folio_id: str) -> str | None:
        """Our id for one of Folio's."""
        match = None if folio_id in self._ids else self._match(self._written(folio_id, Source({}, self.log)))
        return match.entry.id if match else self._ids.get(folio_id)

    def _families(self, source: Source) -> list[Written]:
        families: dict[str, dict[str, Any]] = defaultdict(dict)
        for key in list(source.left):
            if (parts := _KEY.fullmatch(key)) and (parts[1] in families or len(families) < MOST_ENTRIES):
                families[parts[1]][parts[2]] = source.take(key)
        return [
            self._written(key, Source(fields, self.log, f"skill {quote(key)}"))
            for key, fields in families.items()
        ]

    def _written(self, key: str, fields: Source) -> Written:
        group, _, slug = key.partition("-")
        name = fields.line("name") or slug.replace("-", " ").strip().title() or f"Unnamed {group} skill"
        groups = (fields.line("subcategory"), fields.line("group"), group)
        ability = fields.line("base").removeprefix("attr-")
        if modifier := fields.number("mod"):
            why = f"The modifier of {modifier:+} typed for {quote(name)} does not count."
            self.log.keep(f"Modifier of {name}", modifier, why)
        return Written(key, name, fields.number("rank") or 0, ability, groups)

    def _only_in_list(self, source: Source, written: list[Written]) -> list[Written]:
        """The guided creator's list is stale, but it alone has a skill whose keys another overwrote."""
        ranks = {stem(name): each.rank for each in written for name in (each.name, each.id.partition("-")[2])}
        found, repeated = [], 0
        for entry in source.entries("skills"):
            name, rank = entry.line("name"), entry.number("rank") or 0
            key, ability = entry.line("id"), entry.line("baseAttr").removeprefix("attr-")
            if stem(name) in ranks:
                repeated += 1
            elif written and re.search("[A-Za-z]", name):
                why = f"{quote(name)} is in the guided creator's list but no longer on the sheet."
                self.log.keep(f"Skill {name}", rank, why)
            else:
                self.log.tell(f"The skill {quote(name)} is taken from the guided creator's list.")
                found.append(Written(key, name, rank, ability, ("",)))
        if repeated:
            self.log.tell(
                f"The guided creator's list repeats {counted(repeated, 'skill')}; the sheet's ranks are used."
            )
        return found

    def _match(self, written: Written) -> NameMatch[Skill] | None:
        group = self._groups.exact(written.groups[-1])
        meta = bool(group and group.id == dialect().meta_group)
        own, other = (self._meta, self._mundane) if meta else (self._mundane, self._meta)
        if skill := own.exact(written.name):
            return NameMatch(skill)
        if meta and (discipline := Names(self.book.disciplines.values()).exact(written.name)):
            # Folio ranks a whole discipline, and the rules each of its skills.
            skills = [skill for skill in self.book.skills.values() if skill.discipline == discipline.id]
            return NameMatch(max(skills, key=lambda skill: self._invoked[skill.id]), guessed=True)
        skill = other.exact(written.name)
        return NameMatch(skill, guessed=True) if skill else own.match(written.name)

    def _invent(self, written: Written) -> str:
        group = next(filter(None, map(self._groups.exact, written.groups)), None)
        ability = Names(self.book.abilities.values()).exact(written.ability)
        return self.draft.invent(
            "skill", written.name, group=group and group.id, ability=ability and ability.id
        )

    def _pay_for(self, ranks: dict[str, int]) -> None:
        evaluation = self.draft.evaluation()
        split, skills = cheapest_split(evaluation, totals=ranks), self.draft.table("skills")
        skills["bp"] = {**{skill: rank for skill, rank in ranks.items() if rank < 0}, **split.ranks["bp"]}
        for kind in BACKGROUNDS:
            given = split.ranks[kind]
            if not given:
                continue
            skills[kind] = dict(given)
            named = [f"{evaluation.book.skills[skill].name} {rank}" for skill, rank in sorted(given.items())]
            line = f"Guessed, for the lowest cost, that the {kind} pool paid for {listing(named)}."
            if picked := split.picks.get(kind):
                self.draft.table("picks", kind)["skills"] = picked
                line += f" Picked for its list: {listing([evaluation.book.skills[s].name for s in picked])}."
            self.log.tell(line)
