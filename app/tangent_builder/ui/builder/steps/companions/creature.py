"""The tabs in which a companion is bought. Most are a character's own pickers."""

from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_ENTRIES, TakenItem, TakenPart
from tangent_builder.planning.companions import companion_feature_offers, part_offers
from tangent_builder.planning.offers import Offer
from tangent_builder.planning.shop import has_room
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.companions import Chassis, CompanionPart
from tangent_builder.rules.build.build import CUSTOM_PART
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.abilities import Score
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.builder.steps.perks import PerksPage, category_of
from tangent_builder.ui.builder.steps.property.custom import CustomItemDialog
from tangent_builder.ui.builder.steps.property.inventory import Inventory
from tangent_builder.ui.builder.steps.property.shop import Shop
from tangent_builder.ui.builder.steps.vitality import PoolRow
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import button, show_tab

from .choices import Choices, named, summary_in
from .custom_part import CustomPartDialog
from .editors import CompanionEditor
from .layout import TwoColumns, section


class CreatureTab(StepPage):
    def __init__(self, editor: CompanionEditor) -> None:
        super().__init__(editor)
        self._owner = owner = editor.owner
        self._usual: Chassis | None = None
        book, prices = editor.evaluation.book, editor.evaluation.rules.prices
        self.columns, self.unlisted = TwoColumns(), UnlistedEntries(editor, "abilities")
        self.choices = choices = Choices(owner)
        free = "With no form and function, all of it is bought freely."
        choices.add_box("chassis", "Chassis", self._about_chassis)
        choices.add_box("form", "Form", summary_in(book.forms, free))
        choices.add_box("function", "Function", summary_in(book.functions, free))
        choices.add_box("size", "Size", summary_in(book.sizes, "The size that it has without paying."))
        choices.add_box("thrall", "Thrall", summary_in(book.thralls, ""))
        abilities = [Score(editor, each, "ability", "abilities") for each in book.abilities.values()]
        checks = [Score(editor, each, "check", "checks") for each in book.checks.values()]
        self.scores: dict[Place, Score] = {score.place: score for score in (*abilities, *checks)}
        for score in self.scores.values():
            score.setFixedHeight(48)
        self.pools = {key: PoolRow(editor, key) for key in ("vitality", "health")}
        for part in (
            self.unlisted,
            choices,
            section(f"Abilities · {prices.ability} BP a point", *abilities)[0],
        ):
            self.columns.first.addWidget(part)
        for part in (*self.pools.values(), section(f"Checks · {prices.check} BP a point", *checks)[0]):
            self.columns.second.addWidget(part)
        _fill(self, self.columns)

    def _about_chassis(self, key: str | None) -> str:
        about = summary_in(self.editor.evaluation.book.chassis, "It needs one, or a form.")
        return about(key or (self._usual and self._usual.id))

    def refresh(self) -> None:
        owner, creature = self._owner, self._owner.companion.creature
        assert creature
        book, build = creature.book, creature.build
        own = book.sizes[creature.own_size].name
        usual = self._usual = book.chassis.get(creature.form.chassis[0]) if creature.form else None
        sizes = {key: bp for key, bp in book.companion_numbers.size_bp.items() if key != creature.own_size}
        options: dict[str, dict[str | None, str]] = {
            "chassis": {None: f"The form's: {usual.name}" if usual else "None"}
            | {key: named(owner, "chassis", each) for key, each in book.chassis.items()},
            "form": {None: "None"}
            | {key: named(owner, "form", each, f"{each.bp} BP") for key, each in book.forms.items()},
            "function": {None: "None"}
            | {key: named(owner, "function", each, f"{each.bp} BP") for key, each in book.functions.items()},
            "size": {None: own}
            | {key: book.sizes[key].name + f" · {bp} BP" * bool(bp) for key, bp in sizes.items()},
        }
        if build.thrall:  # It is a finished creature, so any other choice is shown only to be cleared.
            options = {key: each for key, each in options.items() if getattr(build, key)}
            options["thrall"] = {None: "None"} | {
                key: named(owner, "thrall", each) for key, each in book.thralls.items()
            }
        values = {key: getattr(build, key) or None for key in options}
        if values.get("size") == creature.own_size:
            values["size"] = None
        self.choices.show_choices(options, values)
        self.unlisted.refresh()
        for score in self.scores.values():
            score.refresh()
        lacks_vitality = creature.chassis and creature.chassis.pools == "health" and not build.vitality
        self.pools["vitality"].setVisible(not lacks_vitality)
        for pool in self.pools.values():
            pool.refresh()

    def reveal(self, finding: Finding) -> None:
        key = str(finding.place[0])
        if self.unlisted.reveal(finding):
            self.columns.area.ensureWidgetVisible(self.unlisted)
        elif score := self.scores.get(finding.place):
            self.columns.focus(score.stepper)
        elif key in self.pools and not self.pools[key].isHidden():
            self.columns.focus(self.pools[key].stepper)
        elif key in self.choices.boxes and not self.choices.boxes[key].isHidden():
            self.columns.focus(self.choices.boxes[key])
        else:
            self.focus_search()

    def focus_search(self) -> None:
        self.columns.focus(next(box for box in self.choices.boxes.values() if not box.isHidden()))


class FeaturesTab(PerksPage):
    def __init__(self, editor: CompanionEditor) -> None:
        super().__init__(editor, "features", whose="Its")
        offers, book = companion_feature_offers(editor.evaluation), editor.evaluation.book
        self._features = [offer.entry for offer in offers]
        self.offer_filters(
            dict(category_of(book, each) for each in self._features).items(), without="recommended"
        )

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        self.show_offers("feature", [Offer(evaluation, each, "features") for each in self._features])


class PartsTab(PerksPage):
    def __init__(self, editor: CompanionEditor) -> None:
        super().__init__(editor, "companions", noun="parts", whose="Its", group_of=_group_of_part)
        self.custom = button("Custom part…", on_click=self._edit_custom)
        self.picker.browser.footer.addWidget(self.custom)
        tab_in_order(self.picker.remove, self.custom)
        self.picker.shown.connect(self._name_button)

    def refresh(self) -> None:
        self.show_offers("part", part_offers(self.editor.evaluation))

    @property
    def _open_custom(self) -> int | None:
        """The place of the custom part that is selected."""
        stack = self.picker.taken.current
        return int(stack.first.place[1]) if stack and stack.first.source else None

    def _name_button(self) -> None:
        caption = "Custom part…" if self._open_custom is None else "Edit this custom part…"
        self.custom.setText(caption)
        self.custom.setAccessibleName(caption)

    def _edit_custom(self) -> None:
        at, parts = self._open_custom, getattr(self.editor.character, "parts", ())

        def save(part: TakenPart) -> None:
            if at is not None:
                self.editor.apply("Change a custom part", edits.put(("parts", at), part))
            elif len(parts) < MAX_ENTRIES:
                self.editor.apply("Add a custom part", edits.append("parts", part))

        CustomPartDialog(self, TakenPart(bp=1) if at is None else parts[at], save).open()


def _group_of_part(offer: Offer) -> str:
    entry = offer.entry
    if entry.id == CUSTOM_PART:
        return "Custom part"
    return "Drawbacks" if isinstance(entry, CompanionPart) and entry.bp < 0 else "Parts"


class GearTab(StepPage):
    def __init__(self, editor: CompanionEditor) -> None:
        super().__init__(editor)
        self.unlisted = UnlistedEntries(editor, "property")
        self.shop, self.inventory, self.tabs = Shop(editor), Inventory(editor), QTabWidget()
        self.custom = button("Custom item…", "link", self._make_custom)
        self.tabs.tabBar().setAccessibleName("Shop or inventory")
        for view, title in ((self.shop, "Shop"), (self.inventory, "Inventory")):
            view.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(view, title)
        self.tabs.setCornerWidget(self.custom)
        self.tabs.currentChanged.connect(self.refresh)
        _fill(self, self.unlisted, self.tabs)

    @property
    def _view(self) -> Shop | Inventory:
        return self.shop if self.tabs.currentWidget() is self.shop else self.inventory

    def refresh(self) -> None:
        self.unlisted.refresh()
        self.custom.setEnabled(has_room(self.editor.evaluation))
        show_tab(self.tabs, 1, f"Inventory ({len(self.editor.evaluation.build.possessions)})")
        self._view.refresh()

    def _make_custom(self) -> None:
        def save(taken: TakenItem) -> None:
            self.editor.apply("Add a custom item", edits.append("items", taken))
            self.tabs.setCurrentWidget(self.inventory)

        CustomItemDialog(self, self.editor.evaluation.book, TakenItem(), save).open()

    def reveal(self, finding: Finding) -> None:
        if not self.unlisted.reveal(finding):
            self.tabs.setCurrentWidget(self.inventory)
            self.inventory.reveal(finding)

    def focus_search(self) -> None:
        self._view.focus_search()


def _fill(page: QWidget, *parts: QWidget) -> None:
    column = QVBoxLayout(page)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)
    for part in parts:
        column.addWidget(part)
