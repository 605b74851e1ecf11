"""What the sheet says of a character, a companion or a vehicle."""

from collections.abc import Iterable, Iterator

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.awards import as_of_text
from tangent_builder.reports.companions import headline, key_numbers, speeds, trained_skills
from tangent_builder.reports.describe_powers import power_facts
from tangent_builder.reports.held import held_text, situational_bonuses
from tangent_builder.reports.npcs.stat_block import npc_headline
from tangent_builder.rulebook.item_text import field_line, item_lines
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rules import Evaluation, npc_of
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.companions.vehicle import HULL
from tangent_builder.rules.stats.armor import active_field, layers
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import defenses, parries
from tangent_builder.rules.stats.powers.power import Power, casting_cr, essence_cost
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import joined, signed
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.shared.marks import SEVERITY_MARKS, verdict_shown

from .cells import ATTACK, Cell, CellSource, Section, Shape
from .sources import source_of_item, source_of_skill, source_of_stack, source_of_stat

_POOLS = ("vitality", "health", "structure", "essence", "karma")
_STANDING = ("tech_level", "meta_level", "wealth", "equipment", "reputation", "stability")
_ROLLED = ("check.", "initiative", "defense", "perception", "skill.")
_WORDS = ("appearance", "personality", "flaws", "bonds", "backstory", "notes")


def sections_of(evaluation: Evaluation, *, for_gm: bool = False) -> list[Section]:
    """Those that have something in them, the most used first."""
    sheet = _Contents(evaluation)
    parts: tuple[tuple[str, str, Iterable[Cell]], ...] = (
        ("identity", "", sheet.identity()),
        ("abilities", "Abilities and checks", sheet.abilities()),
        ("pools", "Pools", sheet.tiles(_POOLS)),
        ("attacks", "Attacks", map(sheet.attack, evaluation.attacks)),
        ("defense", "Defense and armor", sheet.defense()),
        ("powers", "Powers", map(sheet.power, evaluation.powers)),
        ("skills", "Skills", sheet.skills()),
        ("senses", "Detection and speed", sheet.senses()),
        ("inventory", "Inventory", sheet.inventory(for_gm)),
        ("situational", "Situational bonuses", sheet.situational()),
        ("options", "Options and stances", sheet.extras("option", "stance")),
        ("features", "Features", sheet.held("feature")),
        ("traits", "Traits", sheet.held("trait")),
        ("parts", "Parts", sheet.held("part", "vehicle-part")),
        ("disadvantages", "Disadvantages", sheet.held("disadvantage")),
        ("extras", "Immunities and other numbers", sheet.extras("immunity", "figure")),
        ("augmentations", "Augmentations", sheet.held("augmentation")),
        ("companions", "Companions and vehicles", sheet.companions()),
        ("standing", "Standing and means", sheet.tiles(_STANDING, "pair")),
        ("notes", "Notes", sheet.notes()),
    )
    made = (Section(key, title, tuple(cells), wide=not title) for key, title, cells in parts)
    return [section for section in made if section.cells]


def damage_of(book: Rulebook, attack: Attack) -> str:
    unknown = attack.actions and attack.weapon.payload and not attack.dice
    roll = f"the weapon's dice {attack.damage.signed}" if unknown else attack.damage_text
    save = attack.save and f"{book.checks[attack.save.check].name} save"
    return _dotted(save, f"{roll} {attack.type_text}".strip())


def _dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


class _Contents:
    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._book, self._profile = evaluation, evaluation.book, evaluation.profile
        self._keys = dict.fromkeys(evaluation.profile.stat_keys())
        if evaluation.rules.is_vehicle:
            self._keys["handling"] = None

    def identity(self) -> Iterator[Cell]:
        evaluation, build = self._evaluation, self._evaluation.build
        character, makeup, size = evaluation.character, evaluation.rules.makeup, self._profile.size.name
        if makeup and makeup.owner:
            kind = _dotted(f"{size} {makeup.kind}", f"with {makeup.owner.character.title}")
            picture = glyph("step", "technology" if evaluation.rules.is_vehicle else "companions")
            yield Cell(
                "identity",
                character.title,
                shape="title",
                facts=kind,
                picture=picture,
                source=CellSource("concept"),
            )
            return
        if npc := npc_of(evaluation):
            facts, about = npc_headline(npc, self._book), npc.description.strip()
            picture = glyph("lineage", (build.species and build.species.lineage) or "")
            yield Cell("identity", npc.title, shape="title", facts=facts, text=about, picture=picture)
            return
        verdict, tone = verdict_shown(evaluation)
        backgrounds = (build.backgrounds[kind].name for kind in BACKGROUNDS if kind in build.backgrounds)
        yield Cell(
            "identity",
            character.title,
            verdict,
            "title",
            facts=_dotted(*backgrounds, size, character.player and f"played by {character.player}"),
            text=_dotted(character.description.strip(), as_of_text(evaluation)),
            tone=tone,
            picture=character.portrait or glyph("lineage", (build.species and build.species.lineage) or ""),
            source=CellSource("concept"),
        )

    def stat(self, stat: Stat, shape: Shape = "tile", name: str = "") -> Cell:
        rolled = stat.key.startswith(_ROLLED)
        return Cell(
            stat.key,
            name or stat.name,
            stat.signed if rolled or stat.key.startswith(("ability.", "handling")) else stat.text,
            shape,
            stat=stat,
            roll=stat.key if rolled else "",
            source=source_of_stat(self._evaluation, stat),
        )

    def tiles(self, keys: Iterable[str], shape: Shape = "tile") -> Iterator[Cell]:
        return (self.stat(self._profile.stat(key), shape) for key in keys if key in self._keys)

    def abilities(self) -> Iterator[Cell]:
        """Each check stands under its ability."""
        order = list(self._book.abilities)
        checks = sorted(self._book.checks.values(), key=lambda check: order.index(check.ability))
        return self.tiles((*(f"ability.{key}" for key in order), *(f"check.{each.id}" for each in checks)))

    def attack(self, attack: Attack) -> Cell:
        first, *later = attack.action_texts or ["—"]
        source = source_of_skill(attack.skill.id) if attack.skill else CellSource("powers")
        return Cell(
            ATTACK + attack.key,
            attack.name,
            first,
            note=f"then {' / '.join(later)}" if later else "",
            facts=_dotted(damage_of(self._book, attack), attack.range_text),
            text=attack.remarks,
            stat=attack.strike,
            roll=ATTACK + attack.key,
            source=CellSource("powers", attack.power.place) if attack.power else source,
            remark=attack.damage.explain() if attack.dice else "",
        )

    def defense(self) -> Iterator[Cell]:
        profile = self._profile
        for cell in self.tiles(("defense", "initiative", "toughness", "handling")):
            yield cell._replace(name="Defense") if cell.key == "defense" else cell
        armor = [
            self.stat(profile.stat(k), "tile", self._book.name(k))
            for k in self._keys
            if k.startswith("armor.")
        ]
        if "defense" in self._keys:
            source = source_of_skill(self._book.combat.defense_skill)
            for key, name, scores in (
                ("defenses", "Defenses in a round", defenses(profile)),
                ("parries", "Armed, against melee", parries(profile)),
            ):
                if scores:
                    yield Cell(key, name, " / ".join(map(signed, scores)), source=source)
        if (owned := active_field(profile)) and (field := owned.item.field):
            facts = f"{owned.label}: {field_line(field)}"
            yield Cell("field", "Force field", f"DR {field.dr}", text=facts, source=source_of_item(owned))
        if armor:
            worn = dict.fromkeys(
                f"{at.label} {at.dr}" for cell in armor for at in layers(profile, id_of(cell.key))
            )
            yield Cell("armor", "Armor DR", note=joined(*worn) or "none", source=CellSource("property"))
            yield from armor if worn else ()
        else:
            yield from self.tiles(("dr",), "row")

    def power(self, power: Power) -> Cell:
        book, entry = self._book, power.invocation
        facts = power_facts(self._profile, power, ("Check", "CR in a fight", "Essence", "Stage"))
        cost = essence_cost(book, power)
        return Cell(
            f"power.{power.key}",
            power.name,
            power.check.signed,
            note=_dotted(f"CR {casting_cr(book, power)}", cost and f"{cost} Essence", f"stage {power.stage}"),
            facts=_dotted(*(f"{label}: {text}" for label, text in facts if text)),
            text=entry.summary if entry else "",
            stat=power.check,
            roll=f"power.{power.key}",
            source=CellSource("powers", power.place),
            remark=f"Rank {power.rank}. The CR and the cost are those of a fight.",
        )

    def skills(self) -> Iterator[Cell]:
        evaluation = self._evaluation
        trained = {stat.key for stat in trained_skills(evaluation)}
        cells = [
            cell._replace(minor=cell.key not in trained)
            for cell in self.tiles((f"skill.{skill}" for skill in self._book.skills), "pair")
            if cell.key in trained or not evaluation.rules.is_vehicle
        ]
        for each in evaluation.specializations:
            key, source = f"specialization.{each.skill.id}.{each.field}", CellSource("skills", each.place)
            cells.append(self.stat(each.total, "pair")._replace(key=key, roll=key, source=source))
        return iter(sorted(cells, key=lambda cell: (cell.minor, cell.name.casefold())))

    def senses(self) -> Iterator[Cell]:
        for key in self._keys:
            if key.startswith("perception."):
                yield self.stat(self._profile.stat(key), "tile", id_of(key).capitalize())
        for speed in speeds(self._evaluation):
            yield self.stat(speed, "pair")._replace(figure=f"{speed.number:,} ft")
        yield from self.extras("sense")

    def inventory(self, for_gm: bool) -> Iterator[Cell]:
        evaluation = self._evaluation
        faults = {
            finding.place[:2]: finding for finding in reversed(evaluation.faults) if finding.stage is None
        }
        for owned in evaluation.build.possessions:
            if owned.item.innate or evaluation.rules.is_vehicle:
                continue
            item, taken, fault = owned.item, owned.taken, faults.get(owned.place)
            mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "")
            words = (item.summary, owned.upgrade.summary if owned.upgrade else "", taken.notes.strip())
            yield Cell(
                f"owned.{owned.key}",
                owned.label + (f" ×{taken.quantity}" if taken.quantity != 1 else ""),
                mark,
                note="equipped" if owned.equipped else "carried",
                facts=_dotted(*item_lines(item), fault and (fault.for_gm if for_gm else fault.message)),
                text=" ".join(filter(None, words)),
                tone=tone,
                source=source_of_item(owned),
            )

    def situational(self) -> Iterator[Cell]:
        for place, (bonus, modifier) in enumerate(situational_bonuses(self._evaluation)):
            yield Cell(
                f"situational.{place}",
                bonus,
                text=_dotted(modifier.when, modifier.label),
                source=self._source_of(modifier.origin),
            )

    def extras(self, *kinds: str) -> Iterator[Cell]:
        for each in self._evaluation.extras:
            if each.kind in kinds:
                yield Cell(f"extra.{each.key}", each.name, text=each.text, source=self._source_of(each.key))

    def held(self, *kinds: str) -> Iterator[Cell]:
        stacks = (
            stack
            for stack in self._profile.stacks
            if stack.first.kind in kinds and stack.first.ref != f"vehicle-part.{HULL}"
        )
        return map(self._stack, sorted(stacks, key=lambda stack: stack.label.casefold()))

    def companions(self) -> Iterator[Cell]:
        for each in self._evaluation.companions:
            source = CellSource("companions", ("companions", each.index))
            yield Cell(
                f"companion.{each.key}",
                each.taken.title,
                facts=_dotted(*key_numbers(each)),
                text=headline(each),
                source=source,
            )

    def notes(self) -> Iterator[Cell]:
        for key in _WORDS:
            if written := getattr(self._evaluation.character, key).strip():
                yield Cell(
                    f"words.{key}",
                    "" if key == "notes" else key.capitalize(),
                    facts=written,
                    source=CellSource("person"),
                )

    def _stack(self, stack: Stack) -> Cell:
        holding = stack.first
        giver = self._book.name(holding.source) if holding.source else holding.granted_by
        drawbacks = getattr(holding.entry, "drawbacks", ())
        words = (held_text(self._evaluation, stack), *drawbacks)
        return Cell(
            stack.key,
            stack.label,
            note=joined(
                "inborn" if holding.inborn and not self._evaluation.rules.is_vehicle else giver,
                self._profile.is_replaced(holding) and "replaced",
            ),
            text=" ".join(filter(None, words)),
            source=source_of_stack(stack),
        )

    def _source_of(self, key: str) -> CellSource | None:
        """Of the entry whose key is this one, or begins it."""
        stack = next((each for each in self._profile.stacks if f"{key}/".startswith(f"{each.key}/")), None)
        return source_of_stack(stack) if stack else None
