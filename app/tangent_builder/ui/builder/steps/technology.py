"""The step for Tech Level: why it is what it is, what it gives, and buying more."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.rulebook.schema.equipment import TechLevel
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.ownership import spending_limit
from tangent_builder.rules.stats.technology import era, levels_for_sale
from tangent_builder.rules.stats.wealth import wealth_level
from tangent_builder.text import counted, either, signed
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.details import Details, DetailsView, price_text
from tangent_builder.ui.shared.editor import Editor

from .base import StepPage
from .technology_picks import TechSkillPicks

_PLACE = ("extra_tech_levels",)


class TechnologyPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted, self.picks = UnlistedEntries(editor, "technology"), TechSkillPicks(editor)
        self.details = DetailsView("Your Tech Level")
        self.buy = button("Buy a level", on_click=self._buy)
        self.give_back = button("Give one back", on_click=self._give_back)
        page, columns, pane = QVBoxLayout(self), QHBoxLayout(), card()
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.unlisted)
        ladder = QHBoxLayout()
        ladder.setSpacing(4)
        page.addLayout(ladder)
        self.ages = {
            each.level: _age(editor.evaluation, each) for each in editor.evaluation.book.tech_levels.values()
        }
        for age in self.ages.values():
            ladder.addWidget(age, 1)
        page.addLayout(columns, 1)
        columns.setSpacing(10)
        columns.addWidget(pane, 52)
        columns.addWidget(self.picks, 48)
        column, buttons = QVBoxLayout(pane), QHBoxLayout()
        column.setContentsMargins(2, 2, 2, 2)
        column.addWidget(self.details, 1)
        column.addLayout(buttons)
        buttons.setContentsMargins(10, 0, 10, 8)
        buttons.addWidget(self.buy, 1)
        buttons.addWidget(self.give_back)

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        bought = evaluation.character.extra_tech_levels
        self.unlisted.refresh()
        self.picks.refresh()
        for number, age in self.ages.items():
            set_tone(age, "accent" if number == era(evaluation.profile).level else "")
        details = _describe(evaluation)
        for_sale = bought < levels_for_sale(evaluation.build)
        caption = "No higher level to buy"
        if for_sale:
            preview = self.editor.preview(edits.put(_PLACE, bought + 1))
            level = era(preview.after.profile)
            details.forecast(f"If you buy the {level.name}", preview)
            details.text(f"Your picks become {_picks_text(evaluation, level)}.", "muted")
            caption = f"Buy Tech Level {level.level} · {price_text(preview.cost)}"
        details.notes([era(evaluation.profile)], era(evaluation.profile).name)
        self.details.show_details("technology", details)
        self.buy.setText(caption)
        self.buy.setAccessibleName(caption)
        if (self.buy.hasFocus() and not for_sale) or (self.give_back.hasFocus() and bought <= 0):
            self.details.setFocus()  # Or the focus would slip to the button that does the opposite.
        self.buy.setEnabled(for_sale)
        self.give_back.setVisible(bought > 0)

    def _buy(self) -> None:
        self.editor.apply("Buy a Tech Level", edits.put(_PLACE, self.editor.character.extra_tech_levels + 1))

    def _give_back(self) -> None:
        kept = min(self.editor.character.extra_tech_levels - 1, levels_for_sale(self.editor.evaluation.build))
        self.editor.apply("Give back a Tech Level", edits.put(_PLACE, kept))

    def reveal(self, finding: Finding) -> None:
        if finding.place == _PLACE:
            (self.buy if self.give_back.isHidden() else self.give_back).setFocus()
        elif not self.unlisted.reveal(finding):
            self.focus_search()

    def focus_search(self) -> None:
        self.picks.search.setFocus()
        self.picks.search.selectAll()


def _age(evaluation: Evaluation, level: TechLevel) -> QFrame:
    """One rung of the ladder of Tech Levels."""
    made = card()
    gives = f"{_picks_text(evaluation, level)}, and {signed(level.wealth)} to Wealth."
    made.setToolTip(plain_tooltip(f"Tech Level {level.level}. {level.summary}\n{gives}"))
    column = QVBoxLayout(made)
    column.setContentsMargins(2, 3, 2, 4)
    column.setSpacing(0)
    for part in (label(str(level.level), "heading"), ElidedLabel(level.name, "caption")):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column.addWidget(part)
    return made


def _describe(evaluation: Evaluation) -> Details:
    book, level, stat = evaluation.book, era(evaluation.profile), evaluation.stat("tech_level")
    details = Details(f"{level.name} · Tech Level {stat.text}", stat.explain())
    details.text(level.summary)
    details.findings(finding for finding in evaluation.findings if finding.place == _PLACE)
    items = [item for item in book.items.values() if not item.innate]
    allowed = (
        f"{sum(item.tech_level <= stat.number for item in items)} of {len(items)} items and "
        f"{sum(entry.tech_level <= stat.number for entry in book.augmentations.values())} of "
        f"{len(book.augmentations)} augmentations"
    )
    fixed = [f"{signed(effect.add)} to {book.name(effect.to)}" for effect in level.effects]
    facts = (
        ("Skills", ", ".join([*fixed, _picks_text(evaluation, level)])),
        ("Wealth", signed(level.wealth)),
        ("Open to you", allowed),
        ("Not taught", either((book.skills[skill].name for skill in level.barred_skills), "and")),
    )
    details.facts((fact for fact in facts if fact[1]), "What it gives")
    details.heading(f"Wealth: {wealth_level(evaluation.profile).name}")
    details.text(evaluation.stat("wealth")._replace(situational=()).explain())
    details.text(f"Items up to CR {spending_limit(evaluation.profile)} are yours for the asking.", "muted")
    return details


def _picks_text(evaluation: Evaluation, level: TechLevel) -> str:
    book, parts = evaluation.book, []
    for pick in level.skill_picks:
        is_open = len(book.skills_in(pick.among)) == len(book.skills)
        noun = "skill" if is_open else f"{either(map(book.name, pick.among))} skill"
        parts.append(f"{signed(pick.add)} to {counted(pick.count, noun)}")
    return either(parts, "and")
