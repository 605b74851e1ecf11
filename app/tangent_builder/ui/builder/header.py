"""The top of the builder: whose steps these are, and what can be done with the whole character."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip
from tangent_builder.ui.shared.faces import Face

_FACE = 38


class BuilderHeader(QFrame):
    def __init__(self, variants: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "top-bar")
        self.library, self.saved = button("←  Library", "link"), label(role="caption")
        self.library.setAccessibleName("Library")
        self.face, self.name, self.role = (
            Face(_FACE),
            ElidedLabel(role="heading"),
            ElidedLabel(role="caption"),
        )
        self.finish, self.sheet, self.play = button("Finish my build"), button("Sheet"), button("Play")
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.name)
        words.addWidget(self.role)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 4, 12, 4)
        row.setSpacing(8)
        row.addWidget(self.library)
        row.addWidget(self.face)
        row.addLayout(words, 1)
        for part in (self.saved, variants, self.finish, self.sheet, self.play):
            row.addWidget(part)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        character = evaluation.character
        self.face.show_face(evaluation)
        self.name.setText(character.title)
        self.name.setToolTip(plain_tooltip(character.title))
        self.role.setText(_role(evaluation) or "Nothing chosen yet")
        self.finish.setText("Spend my points" if evaluation.rules.advancing else "Finish my build")
        self.finish.setAccessibleName(self.finish.text())

    def show_way_back(self, title: str) -> None:
        """On the sheet, its button leads back to the step of this title. Elsewhere there is none."""
        self.sheet.setText("Back" if title else "Sheet")
        self.sheet.setAccessibleName(f"Back to {title}" if title else "Sheet")
        self.sheet.setToolTip(f"Back to {title} (F2)" if title else "The character sheet (F2)")


def _role(evaluation: Evaluation) -> str:
    held = evaluation.build.backgrounds
    calling = evaluation.book.archetypes.get(evaluation.character.archetype or "") or held.get("occupation")
    return " · ".join(entry.name for entry in (held.get("species"), calling, held.get("faction")) if entry)
