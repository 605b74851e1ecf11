"""Skills: each is a family of keys, such as `skill-physical-stealth-rank`."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.costs.payers import cheapest_split

from .dialect import dialect
from .draft import FolioDraft
from .invocations import find_invocation
from .names import NameMatch, Names, stem
from .source import MOST_ENTRIES, Log, Source
from .wording import listing, quote

_KEY = re.compile(r"skill-(.{1,200})-(rank|base|mod|name|group|subcategory)")


class Written(NamedTuple):
    id: str
    name: str
    rank: int
    ability: str
    groups: tuple[str, ...]
    """As Folio names them, the narrowest first."""


def _split(key: str) -> tuple[str, str]:
    """A skill's group and the rest of its id. Some ids have no group."""
    group, dash, slug = key.partition("-")
    return (group, slug) if dash and group in dialect().groups else ("", key)


class SkillReader:
    def __init__(self, draft: FolioDraft) -> None:
        self.draft, self.book, self.log = draft, draft.book, draft.log
        self.meta = self.book.skills_in((f"group.{dialect().meta_group}",))
        self._mundane = Names(skill for skill in self.book.skills.values() if skill.id not in self.meta)
        self._meta = Names(skill for skill in self.book.skills.values() if skill.id in self.meta)
        self._groups = Names(self.book.skill_groups.values())
        self._disciplines = Names(self.book.disciplines.values())
        self._ids: dict[str, str] = {}
        self._invoked: Counter[str | None] = Counter()
        self.ranks: dict[str, int] = {}

    def read(self, source: Source) -> None:
        copy = Source(source.left, Log())
        named = (find_invocation(self.book, each.line("name"), each) for each in copy.entries("invocations"))
        self._invoked.update(power.entry.skill for power in named if power)
        written = self._families(source)
        written += self._only_in_list(source, written)
        found = [(each, self._match(each)) for each in written]
        ranks, rebased = self.ranks, []
        for each, match in sorted(found, key=lambda pair: (not pair[1] or pair[1].guessed, -pair[0].rank)):
            known = match if match and not (match.guessed and match.entry.id in ranks) else None
            if not each.rank:
                if known:
                    self._ids[each.id] = known.entry.id
                elif each.id not in dialect().skill_abilities:
                    self.log.keep("Skill with no ranks", each.name)
                    self.log.gather("Kept in the notes", f"the skill {quote(each.name)} with no ranks")
                continue
            if known:
                self._tell_match(each.name, known)
                if each.ability and each.ability != known.entry.ability:
                    rebased.append(known.entry.name)
            self._ids[each.id] = skill = known.entry.id if known else self._invent(each)
            if ranks.get(skill, each.rank) != each.rank:
                why = f"{quote(each.name)} at rank {each.rank} repeats a skill; the higher rank counts."
                self.log.keep(f"Skill {each.name}", each.rank, why)
            ranks.setdefault(skill, each.rank)
        if rebased:
            self.log.tell(f"The rules' ability is used, and not Folio's, for {listing(sorted(rebased))}.")
        self._pay_for(ranks)

    def _tell_match(self, name: str, match: NameMatch[Skill]) -> None:
        if match.guessed and match.entry.discipline and self._disciplines.exact(name):
            heading = "Folio ranks a discipline, and the rules each of its two skills. The ranks went to"
            self.log.gather(heading, f"{match.entry.name} for {name}", guess=True)
            return
        self.draft.matched("skill", name, match)
        if match.guessed:
            self.log.keep(f"{match.entry.name} in Folio", name)

    def for_power(self, entry: Source) -> str:
        """The skill that it names, or else the best of its discipline, or of any."""
        every = [skill for skill in self.book.skills.values() if skill.discipline]
        if skill := Names(every).exact(str(entry.left.get("meta_skill"))):
            entry.take("meta_skill")
            every = [skill]
        if discipline := self._disciplines.exact(str(entry.left.get("discipline"))):
            entry.take("discipline")
            every = [skill for skill in every if skill.discipline == discipline.id] or every
        return max(every, key=lambda skill: self.ranks.get(skill.id, 0)).id

    def find(self, folio_id: str) -> str | None:
        """Our id for one of Folio's."""
        match = None if folio_id in self._ids else self._match(self._written(folio_id, Source({}, self.log)))
        return match.entry.id if match else self._ids.get(folio_id)

    def _families(self, source: Source) -> list[Written]:
        families: dict[str, dict[str, Any]] = defaultdict(dict)
        for key in list(source.left):
            if (parts := _KEY.fullmatch(key)) and (parts[1] in families or len(families) < MOST_ENTRIES):
                families[parts[1]][parts[2]] = source.take(key)
        return [self._written(key, Source(fields, self.log, key)) for key, fields in families.items()]

    def _written(self, key: str, fields: Source) -> Written:
        group, slug = _split(key)
        name = (
            fields.line("name")
            or slug.replace("-", " ").strip().title()
            or f"Unnamed {group or 'custom'} skill"
        )
        groups = (fields.line("subcategory"), fields.line("group"), group)
        ability = fields.line("base").removeprefix("attr-") or dialect().skill_abilities.get(key, "")
        if modifier := fields.number("mod"):
            self.log.keep(f"Modifier of {name}", f"{modifier:+}")
            self.log.gather("Typed modifiers do not count, and are in the notes", f"{name} {modifier:+}")
        return Written(key, name, fields.number("rank") or 0, ability, groups)

    def _only_in_list(self, source: Source, written: list[Written]) -> list[Written]:
        """The guided creator's list is stale, but it alone has a skill whose keys another overwrote."""
        ranks = {stem(name): each.rank for each in written for name in (each.name, _split(each.id)[1])}
        found = []
        for entry in source.entries("skills"):
            name, rank = entry.line("name"), entry.number("rank") or 0
            key, ability = entry.line("id"), entry.line("baseAttr").removeprefix("attr-")
            if stem(name) in ranks:
                self.log.gather("Left out", "the guided creator's copy of the skills")
            elif written and re.search("[A-Za-z]", name):
                why = f"{quote(name)} is in the guided creator's list but no longer on the sheet."
                self.log.keep(f"Skill {name}", rank, why)
            else:
                self.log.tell(f"The skill {quote(name)} is taken from the guided creator's list.")
                found.append(Written(key, name, rank, ability, ("",)))
        return found

    def _match(self, written: Written) -> NameMatch[Skill] | None:
        group = self._groups.exact(written.groups[-1])
        meta = bool(group and group.id == dialect().meta_group)
        own, other = (self._meta, self._mundane) if meta else (self._mundane, self._meta)
        if skill := own.exact(written.name):
            return NameMatch(skill)
        if meta and (discipline := self._disciplines.exact(written.name)):
            # Folio ranks a whole discipline, and the rules each of its skills.
            skills = [skill for skill in self.book.skills.values() if skill.discipline == discipline.id]
            return NameMatch(max(skills, key=lambda skill: self._invoked[skill.id]), guessed=True)
        skill = other.exact(written.name)
        return NameMatch(skill, guessed=bool(group)) if skill else own.match(written.name)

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
            self.log.tell("Skill ranks are split among the pools so that the fewest are bought.")
            if picked := split.picks.get(kind):
                self.draft.table("picks", kind)["skills"] = picked
                for skill in picked:
                    self.log.gather(f"Picked for the {kind}'s list", evaluation.book.skills[skill].name)
