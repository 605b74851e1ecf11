"""An NPC's form, beside its stat block."""

from random import Random
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import MAX_LINE
from tangent_builder.character.npc import Npc
from tangent_builder.planning.npcs import overridable_numbers, rolled_name, rolled_story
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.npcs.parts import NpcParts
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.form import Field, Form, Line, Paragraph, choice, line
from tangent_builder.ui.kit.form.chips import Several
from tangent_builder.ui.kit.widgets import button, clear_layout, label, scrolling
from tangent_builder.ui.shared.sheet.view import SheetView

from .block_view import block_sections
from .gear import GearList
from .numbers import OverrideList

_BODIES = ("species", "form", "chassis")
"""The keys of an NPC that say what it is. One choice sets all three."""
_TYPED = ("description", "notes")


class NpcEditor(QWidget):
    edited = Signal(str, object, object)
    """With the name of the step, the NPC, and the run of typing that the step is part of, or None."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign, self.npc, self._random, book = campaign, Npc(), Random(), campaign.book
        self._options = _options(book)
        self.name = Line("Name", "Name", MAX_LINE)
        self.form = Form(
            Field("tier", "Tier", choice(), span=2),
            Field("role", "Role", choice(), span=4),
            Field("body", "Species, beast or robot", choice(), span=6),
            Field("grade", "Grade", choice()),
            Field("size", "Size", choice()),
            compact=True,
        )
        self.gear, self.numbers = GearList(book), OverrideList()
        invocations = dict(
            sorted(((k, each.name) for k, each in book.invocations.items()), key=lambda p: p[1])
        )
        self.invocations = Several("Invocations", invocations, "Add an invocation…")
        self.words = Form(
            Field("description", "Description", Paragraph, span=6),
            Field("notes", "Notes", Paragraph, span=6),
            compact=True,
        )
        self._story, self._story_place = Form(), QVBoxLayout()
        self.block = SheetView("Stat block", "source")
        self.fields = scrolling(self._fields())
        self.fields.setFixedWidth(276)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.fields)
        row.addWidget(self.block, 1)
        self.name.changed.connect(
            lambda: self._change("Rename the NPC", "name", name=self.name.value() or "")
        )
        self.form.changed.connect(self._read_form)
        self.words.changed.connect(self._read_words)
        self.invocations.changed.connect(self._read_invocations)
        self.gear.edited.connect(lambda step, items: self._change(step, items=items))
        self.numbers.edited.connect(lambda step, npc: self.edited.emit(step, npc, None))
        self.block.chosen.connect(lambda cell: self.numbers.ask_for(cell.source.subject))

    def _fields(self) -> QWidget:
        column, named, story = QVBoxLayout(fields := QWidget()), QHBoxLayout(), QHBoxLayout()
        named.addWidget(self.name, 1)
        named.addWidget(button("Roll a name", "link", self._roll_name))
        story.setContentsMargins(0, 8, 0, 0)
        story.addWidget(label("STORY", "eyebrow"), 1)
        story.addWidget(button("Roll a story", "link", self._roll_story))
        column.setContentsMargins(0, 0, 8, 0)
        column.addLayout(named)
        (casting := label("INVOCATIONS", "eyebrow")).setContentsMargins(0, 8, 0, 0)
        for part in (self.form, self.gear, self.numbers, casting, self.invocations):
            column.addWidget(part)
        column.addLayout(story)
        column.addLayout(self._story_place)
        column.addWidget(self.words)
        column.addStretch(1)
        tab_in_order(fields)
        return fields

    def show_npc(self, npc: Npc, *, editable: bool = True) -> None:
        self.npc = npc
        self.fields.setVisible(editable)
        numbers = overridable_numbers(npc, self.campaign) if editable else []
        self.block.show_sections(block_sections(npc, self.campaign, {each.key for each in numbers}))
        if not editable:
            return
        self.name.load(npc.name.strip() or None)
        for key, value in self._picks().items():
            self.form.combo(key).show_options(self._options[key], value)
        shown = self.words.value()
        self.words.put({key: value for key, value in self._words().items() if value != shown[key]})
        known = [each.id for each in NpcParts(self.campaign.book, npc).invocations]
        if known != self.invocations.value():
            self.invocations.load(known)
        self.gear.show_npc(npc)
        self.numbers.show_npc(npc, numbers)
        self._show_story()

    def _picks(self) -> dict[str, Any]:
        npc = self.npc
        body = next((f"{key}.{value}" for key in _BODIES if (value := getattr(npc, key))), "")
        return {"tier": npc.tier, "body": body} | {
            k: getattr(npc, k) or "" for k in ("role", "grade", "size")
        }

    def _words(self) -> dict[str, Any]:
        return {key: getattr(self.npc, key).strip() or None for key in _TYPED}

    def _show_story(self) -> None:
        story, tables = self.npc.story, self.campaign.book.story_tables
        if list(story) != list(self._story.parts()):
            clear_layout(self._story_place)
            names = {key: tables[key].name if key in tables else key for key in story}
            fields = (Field(key, name, line(longest=MAX_LINE), span=6) for key, name in names.items())
            self._story = Form(*fields, name="Story", compact=True)
            self._story.changed.connect(self._read_story)
            self._story_place.addWidget(self._story)
            tab_in_order(self.fields.widget())
        self._story.put({key: text.strip() or None for key, text in story.items()})

    def _change(self, step: str, run: object = None, **changes: Any) -> None:
        self.edited.emit(step, self.npc.model_copy(update=changes), run)

    def _read_form(self) -> None:
        picked = self.form.value()
        for key in (key for key, value in self._picks().items() if value != picked[key]):
            if key == "body":
                kind, _, chosen = picked[key].partition(".")
                self._change(
                    "Change the species", **{each: chosen if each == kind else None for each in _BODIES}
                )
            else:
                self._change(f"Change the {key}", **{key: None if picked[key] == "" else picked[key]})

    def _read_words(self) -> None:
        typed = self.words.value()
        for key in (key for key, value in self._words().items() if value != typed[key]):
            self._change(f"Edit the {key}", key, **{key: typed[key] or ""})

    def _read_invocations(self) -> None:
        self._change("Change the invocations", invocations=tuple(self.invocations.value()))

    def _read_story(self) -> None:
        story = {key: text or "" for key, text in self._story.value().items()}
        self._change("Edit the story", "story", story=story)

    def _roll_name(self) -> None:
        self._change("Roll a name", name=rolled_name(self.npc, self.campaign.book, self._random))

    def _roll_story(self) -> None:
        self._change("Roll a story", story=rolled_story(self.npc, self.campaign.book, self._random))


def _options(book: Rulebook) -> dict[str, dict[Any, str]]:
    def by_name(prefix: str, names: dict[str, str]) -> dict[str, str]:
        return {f"{prefix}{key}": name for key, name in sorted(names.items(), key=lambda pair: pair[1])}

    kinds = {key: book.npc_numbers.chassis_names.get(key, each.name) for key, each in book.chassis.items()}
    forms = {key: f"{kinds[each.chassis[0]]}: {each.name}" for key, each in book.forms.items()}
    return {
        "tier": {each.tier: str(each.tier) for each in book.npc_tiers.values()},
        "role": {"": "None", **{key: each.name for key, each in book.npc_roles.items()}},
        "grade": {"": "By its tier", **{key: each.name for key, each in book.npc_grades.items()}},
        "size": {"": "Usual", **{key: each.name for key, each in book.sizes.items()}},
        "body": {
            "": "Anyone",
            **by_name("chassis.", kinds),
            **by_name("species.", {key: each.name for key, each in book.species.items()}),
            **by_name("form.", forms),
        },
    }
