"""Adding what was found to the character's property."""

from tangent_builder.planning import shop
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.ui.kit.form import Field, choice
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import label, set_tone
from tangent_builder.ui.shared.fight.tray import Tray
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .session import Session


class LootTray(Tray):
    """It edits the build, so it has no outcome in play."""

    FORECAST = ""
    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Add it")
        self.title.setText("Add loot")
        owner = session.editor.character.title
        self.detail.setText(f"It joins the property of {owner}, and is judged as in the builder.")
        items = sorted(
            (each for each in session.book.items.values() if not each.innate), key=lambda each: each.name
        )
        offered = choice([(None, "Type or pick a name"), *((each.id, each.name) for each in items)])
        self.item = self.group("Loot", Field("item", "Item", offered, span=6))["item"]
        self._about = label(role="muted", wrap=True)
        self.form.addWidget(self._about)

    def refresh(self) -> None:
        item, evaluation = self._chosen(), self.session.editor.evaluation
        self._about.setText("\n".join((*item_lines(item), item.summary)).strip() if item else "")
        told = ""
        tone: Tone = ""
        if not shop.has_room(evaluation):
            told, tone = "✗ The list of property is full.", "bad"
        elif item and (terms := shop.terms(evaluation, item)).severity:
            mark, tone = SEVERITY_MARKS[terms.severity]
            told = f"{mark} {terms.why}. You can take it anyway."
        self.forecast.setText(told)
        set_tone(self.forecast, tone)
        self.go.setAccessibleDescription(told)

    def run(self) -> None:
        editor = self.session.editor
        if (item := self._chosen()) and shop.has_room(editor.evaluation):
            self.item.load(None)
            notify(self, f"{item.name} is in the inventory.")
            editor.apply(f"Take {item.name}", shop.take(editor.evaluation, item))

    def _chosen(self) -> Item | None:
        return self.session.book.items.get(self.item.value())
