"""A vehicle's size, frame, Tech Level and room, and the core that makes it an automaton."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.companions import in_made
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.planning.vehicles import core_ranks_left, core_skills, mounts_phrase, set_core
from tangent_builder.rulebook.places import Place
from tangent_builder.rules.companions.design import Design, parts_of
from tangent_builder.text import counted, signed
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip, set_tone

from .choices import Choices, named, summary_in
from .editors import TodaysEditor
from .layout import TwoColumns, section


class CountRow(QWidget):
    """A number at one place of the design."""

    def __init__(self, editor: TodaysEditor) -> None:
        super().__init__()
        self._editor = editor
        self.place: Place = ()
        self.name, self.remark, self.stepper = ElidedLabel(), label(role="muted"), Stepper("")
        self.stepper.spin.setRange(0, MAX_NUMBER)
        self.stepper.edited.connect(self._set)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.name, 1)
        row.addWidget(self.remark)
        row.addWidget(self.stepper)

    def show_count(self, place: Place, name: str, count: int, remark: str) -> None:
        self.place, stepper = place, self.stepper
        self.name.setText(name)
        self.remark.setText(remark)
        for control, verb in ((stepper.spin, ""), (stepper.less, "Lower "), (stepper.more, "Raise ")):
            control.setAccessibleName(verb + name)
        with QSignalBlocker(stepper.spin):
            stepper.spin.setMinimum(min(count, 0))
        stepper.show_value(count)

    def _set(self, count: int) -> None:
        editor = self._editor
        step = f"Set {self.name.text()} for {editor.companion.taken.title}"
        editor.apply(step, in_made(editor.index, edits.put(self.place, count)))


class HullTab(StepPage):
    def __init__(self, editor: TodaysEditor) -> None:
        super().__init__(editor)
        self._today, book = editor, editor.evaluation.book
        self.columns, self.choices = TwoColumns(), Choices(editor)
        hulls = book.vehicle_numbers.hulls
        levels = "No part may be of a higher Tech Level than the vehicle. A higher one raises its CR."
        crewed = "A crew runs it. With a core it is an automaton, which runs itself."
        self._cores = parts_of(book, "processor")
        self.choices.add_box(
            "size",
            "Size",
            lambda key: hulls[key].summary if key in hulls else "It gives Structure and mounts.",
        )
        self.choices.add_box("frame", "Frame", summary_in(book.frames, "It gives handling."))
        self.choices.add_box("tech_level", "Tech Level", lambda _: levels)
        self.choices.add_box(
            "processor", "Core", summary_in(self._cores, crewed), lambda core: set_core(editor.index, core)
        )
        self.passengers, self.cargo = CountRow(editor), CountRow(editor)
        self.ranks, self.add_skill = (
            label(role="muted", wrap=True),
            Combo("Add a skill", empty="Add a skill", keys_open_list=True),
        )
        self.add_skill.changed.connect(self._add_skill)
        self._skills, self._skill_column = section("The core's skills")
        self._skill_column.addLayout(head := QHBoxLayout())
        head.addWidget(self.ranks, 3)
        head.addWidget(self.add_skill, 2)
        self._rows: list[CountRow] = []
        self.columns.first.addWidget(self.choices)
        self.columns.second.addWidget(section("Room aboard", self.passengers, self.cargo)[0])
        self.columns.second.addWidget(self._skills)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.columns)

    @property
    def skills(self) -> dict[str, CountRow]:
        return {str(row.place[1]): row for row in self._rows if not row.isHidden()}

    def refresh(self) -> None:
        today, design = self._today, self._today.companion.design
        assert design
        book, made, numbers = design.book, design.made, design.numbers
        unset = {key: {} if getattr(made, key) else {None: "Choose…"} for key in ("size", "frame")}
        sizes = {
            key: f"{book.sizes[key].name} · {mounts_phrase(hull.mounts)}"
            for key, hull in numbers.hulls.items()
        }
        frames = {
            key: named(today, "frame", each, f"handling {signed(each.handling)}")
            for key, each in book.frames.items()
        }
        cores = {
            key: named(today, "vehicle-part", each, f"TL {each.tech_level}")
            for key, each in self._cores.items()
        }
        self.choices.show_choices(
            {
                "size": {**unset["size"], **sizes},
                "frame": {**unset["frame"], **frames},
                "tech_level": {level: str(level) for level in numbers.tech_level_cr},
                "processor": {None: "None: it has a crew", **cores},
            },
            {
                "size": made.size or None,
                "frame": made.frame or None,
                "tech_level": design.tech_level if made.tech_level is None else made.tech_level,
                "processor": made.processor or None,
            },
        )
        self.passengers.show_count(("passengers",), "Passengers", made.passengers, "1 mount each")
        self.cargo.show_count(("cargo",), "Cargo mounts", made.cargo, f"{design.cargo_kg:,} kg in all")
        self._skills.setVisible(bool(design.processor or made.skills))
        if design.processor or made.skills:
            self._show_skills(design)

    def _show_skills(self, design: Design) -> None:
        known, listed, left = design.book.skills, core_skills(design), core_ranks_left(design)
        placed = f"{counted(abs(left), 'rank')} {'over' if left < 0 else 'left'} of {design.core_ranks}"
        self.ranks.setText(f"{placed}, and at most {design.core_rank_cap} in one skill.")
        set_tone(self.ranks, "bad" if left < 0 else "")
        while len(self._rows) < len(listed):
            row = CountRow(self._today)
            self._skill_column.addWidget(row)
            self._rows.append(row)
        evaluation = self._today.companion.evaluation
        for at, row in enumerate(self._rows):
            if at >= len(listed) and row.stepper.spin.hasFocus():
                self.add_skill.setFocus()
            row.setVisible(at < len(listed))
        for skill, row in zip(listed, self._rows, strict=False):
            total = evaluation.stat(f"skill.{skill}") if evaluation and skill in known else None
            remark = f"Total {total.signed}" if total else "✗ Unknown" * (skill not in known)
            row.stepper.ceiling = design.core_rank_cap
            name = named(self._today, "skill", known[skill]) if skill in known else skill
            row.show_count(("skills", skill), name, design.made.skills.get(skill, 0), remark)
            row.remark.setToolTip(plain_tooltip(total.explain() if total else ""))
        others = (each for each in known.values() if each.id not in listed)
        self.add_skill.offer(
            sorted(((e.id, named(self._today, "skill", e)) for e in others), key=lambda o: o[1])
        )
        self.add_skill.choose(None)

    def _add_skill(self) -> None:
        if skill := self.add_skill.value():
            step = f"Set {self.add_skill.options[skill]} for {self._today.companion.taken.title}"
            self._today.apply(step, in_made(self._today.index, edits.put(("skills", skill), 1)))

    def reveal(self, finding: Finding) -> None:
        key, *rest = map(str, finding.place)
        counts = {"passengers": self.passengers, "cargo": self.cargo}
        if key == "skills" and not self._skills.isHidden():
            self.columns.focus(self.skills.get(rest[0] if rest else "", self._rows[0]).stepper)
        elif key in counts:
            self.columns.focus(counts[key].stepper)
        else:
            self.columns.focus(self.choices.boxes.get(key, self.choices.boxes["size"]))

    def focus_search(self) -> None:
        self.columns.focus(self.choices.boxes["size"])
