"""The fields for a background's questions."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QFrame

from tangent_builder.campaign.findings import Finding
from tangent_builder.rulebook.places import Place
from tangent_builder.ui.builder.pickers.choice import PickField
from tangent_builder.ui.kit.widgets import label
from tangent_builder.ui.shared.editor import Editor

from .questions import Question

_OPEN = {"": "Not picked yet"}


class BackgroundPicks(QFrame):
    """Its fields are made anew only when different ones are asked for."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._asked: dict[Place, Question] = {}
        self.fields: dict[Place, PickField] = {}
        self.setProperty("role", "card")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(18, 14, 18, 14)
        self._form.setHorizontalSpacing(16)

    def show_questions(self, questions: list[Question]) -> None:
        focused = next((place for place, field in self.fields.items() if field.hasFocus()), None)
        if list(map(_wording, questions)) != list(map(_wording, self._asked.values())):
            self.fields = {}
            while self._form.rowCount():
                self._form.removeRow(0)
        self._asked = {question.place: question for question in questions}
        for question in questions:
            field = self.fields.get(question.place) or self._add_field(question)
            free = question.among is None and not question.options
            options = {} if free else {**_OPEN, **question.options}
            field.show_pick(question.name, options, question.value, free=free)
            field.setEnabled(question.is_open)
        if focused and not any(field.hasFocus() for field in self.fields.values()):
            self.focus_first_gap()

    def reveal(self, finding: Finding) -> None:
        self.focus_first_gap(finding.place)

    def focus_first_gap(self, within: Place = ()) -> None:
        fields = [field for place, field in self.fields.items() if place[: len(within)] == within]
        gaps = [field for field in fields if not field.value()]
        if fields:
            (gaps or fields)[0].setFocus()

    def _add_field(self, question: Question) -> PickField:
        if question.about:
            heading = label(question.about, "muted", wrap=True)
            heading.setContentsMargins(0, 10 if self.fields else 0, 0, 0)
            self._form.addRow(heading)
        self.fields[question.place] = field = PickField()
        field.setMaximumWidth(420)
        field.changed.connect(partial(self._answer, question.place))
        self._form.addRow(label(question.name, "strong"), field)
        field.show()  # Qt would do so only after the focus has been moved to it.
        return field

    def _answer(self, place: Place) -> None:
        question, value = self._asked[place], self.fields[place].value()
        self._editor.apply(f"Pick {question.name}", question.answer(value), typing=not question.options)


def _wording(question: Question) -> tuple[Place, str, str]:
    return question.place, question.name, question.about
