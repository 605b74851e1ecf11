"""The step for disciplines, invocations and special abilities."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.planning.casting import awakened, awakening, casting_skills
from tangent_builder.reports.checklist import urgency_of
from tangent_builder.rules.stats.ranks import rank_cap
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.builder.steps.key_ability import KeyAbilityBox
from tangent_builder.ui.kit.widgets import label, scrolling, set_tone, show_tab
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import URGENCY_MARKS, StatTile

from .disciplines import Disciplines
from .invocations import Invocations
from .special import SpecialAbilities


class PowersPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted = UnlistedEntries(editor, "powers")
        self.tiles = {key: StatTile() for key in ("meta_level", "essence")}
        self.status = label(wrap=True)
        self.key_ability, self._key_caption = KeyAbilityBox(editor), label(role="caption")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Kinds of power")
        self.disciplines, self.invocations = Disciplines(editor), Invocations(editor)
        self.special = SpecialAbilities(editor)
        self._cards = scrolling(self.disciplines)
        self.tabs.addTab(self._cards, "Disciplines")
        self.tabs.addTab(self.invocations, "")
        self.tabs.addTab(scrolling(self.special), "")
        column, top = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        top.setSpacing(8)
        column.addWidget(self.unlisted)
        column.addLayout(top)
        for tile in self.tiles.values():
            tile.setFixedWidth(76)
            top.addWidget(tile)
        top.addWidget(self.status, 1)
        top.addLayout(key := QVBoxLayout())
        key.setSpacing(0)
        key.addWidget(self._key_caption)
        key.addWidget(self.key_ability)
        self.key_ability.fit_options()
        column.addWidget(self.tabs, 1)
        self.tabs.currentChanged.connect(self.refresh)
        for each in self.disciplines.cards.values():
            each.awaken.clicked.connect(partial(self._bring_into_view, each))

    def _bring_into_view(self, card: QWidget) -> None:
        """Once it has been laid out with its skills, which are the next thing to set."""
        QTimer.singleShot(0, card, lambda: self._cards.ensureWidgetVisible(card, 0, 0))

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        profile = evaluation.profile
        is_awake = bool(profile.key_ability_options)
        self.unlisted.refresh()
        for key, tile in self.tiles.items():
            tile.show_stat(profile.stat(key))
        for widget in (self.tiles["essence"], self._key_caption, self.key_ability):
            widget.setVisible(is_awake)
        self.key_ability.refresh()
        fault = next((each for each in evaluation.findings if each.place == ("key_ability",)), None)
        mark, tone = URGENCY_MARKS[urgency_of(fault)] if fault else ("", "muted")
        self._key_caption.setText(f"{mark} Pick a key ability" if fault else "Key ability")
        set_tone(self._key_caption, tone)
        self.status.setText(self._status())
        special = sum(power.special for power in evaluation.powers)
        counts = {"Invocations": len(evaluation.powers) - special, "Special abilities": special}
        for at, (name, count) in enumerate(counts.items(), 1):
            show_tab(self.tabs, at, f"{name} ({count})" if count else name)
        (self.disciplines, self.invocations, self.special)[self.tabs.currentIndex()].refresh()

    def _status(self) -> str:
        evaluation = self.editor.evaluation
        skill = casting_skills(evaluation.book, next(iter(evaluation.book.disciplines)))[0]
        cap, why = rank_cap(evaluation.profile, skill)
        limit = f"Discipline skills go to rank {cap}, {why}."
        if cap <= 0:
            limit = "Discipline skills need a species or faction with a higher Meta Level."
        if awakened(evaluation):
            if cap > 0 and not evaluation.powers:
                return f"{limit} Raise them, then learn invocations."
            return limit
        name = awakening(evaluation).entry.name
        return f"Powers are optional. To wield them, become {name} in a discipline below. {limit}"

    def reveal(self, finding: Finding) -> None:
        if self.unlisted.reveal(finding):
            return
        is_special = finding.place[:1] == ("special_abilities",)
        self.tabs.setCurrentIndex(2 if is_special else 1)
        (self.special if is_special else self.invocations).reveal(finding)

    def focus_search(self) -> None:
        if self.tabs.currentWidget() is self.invocations:
            self.invocations.browser.focus_search()
        else:
            self.tabs.tabBar().setFocus()
