"""The optional choice that goes with a background: a species' size, or a second origin."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker

from tangent_builder.character import edits
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.reports.describe import Fact
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.text import signed
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button, plain_caption
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor


class BackgroundOption(Browser):
    """Sets one key of the character to the highlighted entry, or clears it."""

    def __init__(self, editor: Editor, key: str, entries: Mapping[str, Entry], clear: str) -> None:
        self.key, self._name = key, key.replace("_", " ")
        super().__init__(f"{self._name}s")
        self._editor, self._entries, self._clear = editor, entries, clear
        self._followed: str | None = None
        self.choose = button("Choose", "primary", self._choose)
        self.footer.addWidget(self.choose)
        self.highlighted.connect(self._show_current)
        self.activated.connect(self._choose)

    def held(self) -> str:
        return getattr(self._editor.character, self.key) or ""

    def title(self) -> str:
        raise NotImplementedError

    def look(self, entry: Entry) -> RowLook:
        raise NotImplementedError

    def describe(self, entry: Entry, details: Details) -> None:
        raise NotImplementedError

    def value_for(self, entry: Entry) -> str | None:
        """What the character holds once the button is pressed on this entry."""
        return None if entry.id == getattr(self._editor.character, self.key) else entry.id

    def refresh(self) -> None:
        with QSignalBlocker(self):
            self.show_rows(
                ListRow(each.id, "", each, partial(self.look, each)) for each in self._entries.values()
            )
            if self.held() != self._followed:
                self._followed = self.held()
                self.select(self.held())
        self._show_current()

    def _show_current(self) -> None:
        if not (row := self.current):
            self.choose.setEnabled(False)
            self.show_nothing()
            return
        entry, value = row.entry, self.value_for(row.entry)
        changes = value != getattr(self._editor.character, self.key)
        details = Details(entry.name)
        details.text(entry.summary)
        if entry.id == self.held():
            details.marked("✓", "good", f"This is your {self._name}.")
            details.findings(f for f in self._editor.evaluation.findings if f.place == (self.key,))
        elif changes:
            details.forecast("If you choose it", self._editor.preview(edits.put((self.key,), value)))
        self.describe(entry, details)
        self.details.show_details(entry.id, details)
        caption = (
            f"Choose {entry.name}" if entry.id != self.held() else self._clear if changes else "✓ Chosen"
        )
        self.choose.setText(plain_caption(caption))
        self.choose.setAccessibleName(caption)
        enable(self.choose, changes, self.list)

    def _choose(self) -> None:
        if row := self.current:
            self._editor.apply(f"Set the {self._name}", edits.put((self.key,), self.value_for(row.entry)))


class Sizes(BackgroundOption):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "size", editor.evaluation.book.sizes, "Use the usual size")

    def _usual(self) -> str:
        evaluation = self._editor.evaluation
        species = evaluation.build.species
        return (species and species.size) or evaluation.book.numbers.default_size

    def held(self) -> str:
        return super().held() or self._usual()

    def value_for(self, entry: Entry) -> str | None:
        return None if entry.id == self._usual() else super().value_for(entry)

    def title(self) -> str:
        return f"Size · {self._editor.evaluation.profile.size.name}"

    def look(self, entry: Entry) -> RowLook:
        species, held = self._editor.evaluation.build.species, entry.id == self.held()
        if entry.id == self._usual():
            return RowLook("usual", held=held)
        if not species or entry.id == species.other_size:
            return RowLook("", held=held)
        return RowLook("▲ needs approval", held=held)

    def describe(self, entry: Entry, details: Details) -> None:
        evaluation = self._editor.evaluation
        size, actual = evaluation.book.sizes[entry.id], evaluation.profile.size
        if size.id == self.held() and size is not actual:
            details.text(f"What you have taken makes you {actual.name}.", "accent")
        facts: list[Fact] = [
            ("Strength", signed(size.strength)),
            ("Agility", signed(size.combat)),
            ("Stealth", "Too big to hide" if size.stealth is None else signed(size.stealth)),
            ("Reach", size.reach),
            ("Damage dice", f"× {size.dice_times}" * (size.dice_times > 1)),
            ("Die size", f"{size.die_steps} smaller" * bool(size.die_steps)),
        ]
        details.facts((fact for fact in facts if fact[1]), "What it gives")


class SecondOrigins(BackgroundOption):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "second_origin", editor.evaluation.book.origins, "Have no second origin")

    def title(self) -> str:
        origin = self._editor.evaluation.build.second_origin
        return f"Second origin · {origin.name}" if origin else "Second origin (optional)"

    def look(self, entry: Entry) -> RowLook:
        evaluation, held = self._editor.evaluation, entry.id == self.held()
        if f"origin.{entry.id}" in evaluation.campaign.banned:
            return RowLook("", f"✗ {BANNED}", dimmed=True, held=held)
        if entry.id == evaluation.character.origin:
            return RowLook("", "Your first origin", dimmed=True, held=held)
        return RowLook("", held=held)

    def describe(self, entry: Entry, details: Details) -> None:
        book, character = self._editor.evaluation.book, self._editor.character
        if entry.id == character.origin:
            details.text("This is your first origin, so it adds nothing.", "muted")
            return
        alone, both = (
            self._editor.preview(edits.put((self.key,), value)).after.pools["origin"]
            for value in (None, entry.id)
        )
        skills = [
            each.name for each in book.skills.values() if both.lists(each.id) and not alone.lists(each.id)
        ]
        traits = [trait.name for trait in book.origins[entry.id].traits]
        added = (("Skills", ", ".join(skills) or "No new ones"), ("Traits", ", ".join(traits)))
        details.facts(added, "What it adds to your origin's lists")
        details.text("It gives more to choose from, and no more points, free traits or Wealth.", "muted")
