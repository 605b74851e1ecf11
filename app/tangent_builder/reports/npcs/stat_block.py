"""An NPC's stat block as plain data, for the screen and the printed card alike."""

from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.character.npc import Npc
from tangent_builder.reports.companions import speeds
from tangent_builder.reports.held import held_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rules import Evaluation, npc_of
from tangent_builder.rules.npcs.overrides import POOL_KEYS, attack_numbers
from tangent_builder.rules.npcs.parts import NpcParts
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import defenses, is_armed, parries
from tangent_builder.rules.stats.attacks.overrides import attack_key
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import joined, signed


class BlockLine(NamedTuple):
    key: str
    """That of its override, where it has one."""
    label: str
    text: str
    explanation: str = ""
    overridden: bool = False

    def __str__(self) -> str:
        return f"{self.label} {self.text}".strip()


class BlockAttack(NamedTuple):
    key: str
    name: str
    strikes: str
    """One for each action, such as "+9 / +4" or "CR 22 / CR 17"."""
    damage: str
    """Such as "2d8+9 piercing"."""
    range: str
    remarks: str
    explanation: str = ""
    overridden: bool = False

    def __str__(self) -> str:
        return joined(f"{self.name} {self.strikes}", self.damage, self.range, self.remarks)


class StatBlock(NamedTuple):
    name: str
    headline: str
    """Such as "Tier 5 boss · Human · Melee DPS"."""
    description: str
    abilities: tuple[BlockLine, ...]
    pools: tuple[BlockLine, ...]
    defenses: tuple[BlockLine, ...]
    """With its initiative, and its speeds but for those that anyone who walks has."""
    saves: tuple[BlockLine, ...]
    attacks: tuple[BlockAttack, ...]
    skills: tuple[BlockLine, ...]
    """The trained ones, but for those that its attacks and defenses show."""
    features: tuple[BlockLine, ...]
    """Its grade, the powers that are no attack, and its features and traits, each in a sentence or two."""
    gear: tuple[BlockLine, ...]
    story: tuple[BlockLine, ...]
    notes: str
    problems: tuple[str, ...]
    """The ids, keys and overrides that could not be used."""


def npc_headline(npc: Npc, book: Rulebook) -> str:
    parts = NpcParts(book, npc)
    grade = parts.grade.name.lower() if parts.grade.changes_pools else ""
    kind = f"{parts.size.name if parts.size else ''} {parts.body_name}".strip()
    role = parts.role.name if parts.role else ""
    return " · ".join(filter(None, (f"Tier {npc.tier} {grade}".strip(), kind, role)))


def stat_block(evaluation: Evaluation) -> StatBlock:
    """Of what `evaluate_npc` gave, at rest or under active effects."""
    if not (npc := npc_of(evaluation)):
        raise ValueError(f"{evaluation.character.title} is not an NPC.")
    block, book = _Block(evaluation, npc), evaluation.book
    shown, tables = set(evaluation.profile.stat_keys()), book.story_tables
    return StatBlock(
        npc.title,
        npc_headline(npc, book),
        npc.description.strip(),
        tuple(block.bonus(f"ability.{ability}") for ability in book.abilities),
        tuple(block.line(evaluation.stat(key)) for key in POOL_KEYS if key in shown),
        *fighting_block(evaluation),
        tuple(block.skills()),
        tuple(block.features()),
        tuple(block.gear()),
        tuple(
            BlockLine(f"story.{key}", tables[key].name if key in tables else key, text.strip())
            for key, text in npc.story.items()
            if text.strip()
        ),
        npc.notes.strip(),
        tuple(fault.for_gm for fault in evaluation.faults),
    )


class FightingBlock(NamedTuple):
    defenses: tuple[BlockLine, ...]
    saves: tuple[BlockLine, ...]
    attacks: tuple[BlockAttack, ...]


def fighting_block(evaluation: Evaluation) -> FightingBlock:
    """The part of a stat block that a character, a companion or a vehicle has too."""
    block, shown = _Block(evaluation, npc_of(evaluation) or Npc()), set(evaluation.profile.stat_keys())
    checks = (f"check.{check}" for check in evaluation.book.checks)
    return FightingBlock(
        tuple(block.defenses()),
        tuple(block.bonus(key) for key in checks if key in shown),
        tuple(map(block.attack, block.attacks)),
    )


class _Block:
    def __init__(self, evaluation: Evaluation, npc: Npc) -> None:
        self._evaluation, self._npc, self._book = evaluation, npc, evaluation.book
        self._profile, self._parts = evaluation.profile, NpcParts(evaluation.book, npc)
        able = [each for each in evaluation.attacks if each.actions]
        self.attacks = [each for each in able if self._is_set(each) or not _is_makeshift(each, able)] or able

    def line(self, stat: Stat, text: str = "", label: str = "") -> BlockLine:
        return BlockLine(
            stat.key, label or stat.name, text or stat.text, stat.explain(), stat.key in self._npc.overrides
        )

    def bonus(self, key: str) -> BlockLine:
        stat = self._profile.stat(key)
        return self.line(stat, stat.signed)

    def defenses(self) -> Iterator[BlockLine]:
        profile = self._profile
        yield self.line(profile.stat("defense"), " / ".join(map(signed, defenses(profile))), "Defense")
        if is_armed(profile, self._evaluation.attacks) and (scores := parries(profile)):
            yield BlockLine(
                "parry", "Parry", " / ".join(map(signed, scores)), "Its Defense against melee attacks."
            )
        yield self._armor()
        if (owned := active_field(profile)) and (field := owned.item.field):
            yield BlockLine("field", "Field", f"DR {field.dr}, {field.ap} AP", owned.label)
        yield self.line(profile.stat("toughness"))
        yield self.bonus("initiative")
        walk, shares = profile.stat("speed.walk").number, self._book.numbers.walk_shares
        anyones = {f"speed.{mode}": int(share * walk) for mode, share in shares.items()}
        for speed in speeds(self._evaluation):
            if speed.number != anyones.get(speed.key) or speed.key in self._npc.overrides:
                yield self.line(speed, f"{speed.number:,} ft")

    def _armor(self) -> BlockLine:
        """That of the torso, and of each region that differs."""
        book, stat = self._book, self._profile.stat
        usual = stat(f"armor.{book.fighting.usual_location}")
        others = dict.fromkeys(
            f"{part.region} {dr}"
            for part in book.body_parts.values()
            if (dr := stat(f"armor.{part.id}").number) != usual.number
        )
        text = f"{usual.number} ({joined(*others)})" if others else usual.text
        return self.line(usual._replace(key="dr"), text, "DR")

    def _is_set(self, attack: Attack) -> bool:
        return any(attack_key(attack, number) in self._npc.overrides for number in attack_numbers(attack))

    def attack(self, attack: Attack) -> BlockAttack:
        return BlockAttack(
            attack.key,
            attack.name,
            " / ".join(attack.action_texts),
            f"{attack.damage_text} {attack.type_text}".strip(),
            attack.range_text,
            attack.remarks,
            f"{attack.strike.explain()}\n{attack.damage.explain()}",
            self._is_set(attack),
        )

    def skills(self) -> Iterator[BlockLine]:
        book, ranks = self._book, self._evaluation.build.ranks
        shown = {
            book.combat.defense_skill,
            *(each.skill.id for each in self.attacks if each.skill and not each.power),
        }
        lines = (
            self.bonus(f"skill.{skill}")._replace(
                key=f"rank.{skill}", overridden=f"rank.{skill}" in self._npc.overrides
            )
            for skill, rank in ranks.items()
            if rank > 0 and skill not in shown
        )
        return iter(sorted(lines, key=lambda line: (-ranks[id_of(line.key)], line.label)))

    def features(self) -> Iterator[BlockLine]:
        evaluation, grade = self._evaluation, self._parts.grade
        if grade.changes_pools:
            yield BlockLine(f"grade.{grade.id}", grade.name, grade.summary)
        attacks = {each.key for each in self.attacks}
        for power in evaluation.powers:
            if power.key not in attacks:
                save = power.invocation and power.invocation.save
                facts = joined(
                    f"Cast at {power.check.signed}",
                    save and f"{self._book.checks[save.check].name} save against CR {power.save_cr}",
                    power.healing and f"heals {power.healing}",
                )
                summary = power.invocation.summary if power.invocation else ""
                yield BlockLine(power.key, power.name, f"{facts}. {summary}".strip(), power.check.explain())
        chassis = self._parts.chassis
        implied = (f"feature.{self._book.npc_numbers.casting_feature}", chassis and f"part.{chassis.needs}")
        for stack in sorted(self._profile.stacks, key=lambda stack: stack.first.inborn):
            holding = stack.first
            if holding.kind != "item" and holding.ref not in implied and stack.key not in attacks:
                yield BlockLine(stack.key, stack.label, held_text(evaluation, stack))
        for extra in evaluation.extras:
            if extra.kind == "immunity" and chassis and extra.key.startswith(f"chassis.{chassis.id}/"):
                yield BlockLine(extra.key, "Immunities", extra.text)

    def gear(self) -> Iterator[BlockLine]:
        """A creature's custom weapons are its teeth and claws."""
        for owned in self._evaluation.build.possessions:
            taken = owned.taken
            if owned.is_present and not (self._parts.creature and taken.custom and owned.item.weapon):
                count = f"×{taken.quantity}" if taken.quantity > 1 else ""
                yield BlockLine(owned.key, owned.label, count, owned.item.summary)


def _is_makeshift(attack: Attack, among: list[Attack]) -> bool:
    """Untrained, or a bare blow or free casting beside something better."""
    if attack.key.startswith("free."):
        return any(each.power and each.power.rank for each in among)
    is_bare = attack.key.startswith("innate.") and any(
        each.weapon.skill == attack.weapon.skill and each is not attack for each in among
    )
    return attack.rank <= 0 or is_bare
