"""Takes, changes and removes features, traits or disadvantages."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character import edits
from tangent_builder.planning.offers import Offer
from tangent_builder.planning.purchase_plan import Plan, plan_for
from tangent_builder.planning.shelves import PerkShelf
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.rows import ListRow
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.details import Details, price_text
from tangent_builder.ui.shared.editor import Editor

from .browser import Browser
from .held import HeldColumn
from .perk_form import PerkForm
from .perk_text import add_chain, add_rules, introduce, is_exhausted, look_of
from .taken import TakenList


def key_of(offer: Offer) -> str:
    return f"{offer.source}/{offer.entry.id}"


class PerkPicker(QWidget):
    """While a row of the taken list is selected, the form changes that purchase instead of making one."""

    shown = Signal()
    """Another entry or purchase is about to be described."""

    def __init__(
        self, editor: Editor, noun: str, group_of: Callable[[Offer], str], whose: str = "Your"
    ) -> None:
        super().__init__()
        self._editor, self._group_of = editor, group_of
        self.offers: dict[str, Offer] = {}
        self._filled_for: object = None
        self._is_busy = False
        self.shelves: Mapping[str, PerkShelf] = {}
        """By entry id, in order, for a list that is not in the order of its offers."""
        self.browser, self.taken = Browser(noun), TakenList(f"{whose} {noun}")
        self.form = PerkForm(editor.evaluation.book)
        self.take = button("Take", "primary", self._commit)
        self._plan: Plan | None = None
        self.take_all = button("Take with what it needs", "primary", self._take_all)
        self.change = button("Change", on_click=self._start_change)
        self.remove = button("Remove", "danger", self._remove_current)
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.browser, 1)
        self.browser.footer.addWidget(self.form)
        self.browser.footer.addWidget(self.take_all)
        self.browser.footer.addLayout(buttons)
        buttons.addWidget(self.take, 1)
        buttons.addWidget(self.change)
        buttons.addWidget(self.remove)
        self.held = HeldColumn(self.browser, self.taken, "Yours" if whose == "Your" else "It has")
        for part in (self.form, self.take_all, self.change, self.remove):
            part.hide()  # Or, out of sight, all of them together would set the window's least width.
        self.browser.highlighted.connect(self._browsed)
        self.browser.list.pressed.connect(self._browsed)
        self.browser.details.link_followed.connect(lambda: self.browser.list.setFocus())
        self.browser.activated.connect(self._activated)
        self.form.changed.connect(self._show_current)
        self.form.submitted.connect(self._submit_form)
        self.taken.opened.connect(self._open)
        self.taken.removed.connect(self._remove)

    @property
    def offer(self) -> Offer | None:
        row = self.browser.current
        return self.offers[row.key] if row else None

    def show_offers(self, offers: Iterable[Offer], stacks: list[Stack]) -> None:
        self.offers = {key_of(offer): offer for offer in offers}
        was_open = self.taken.current
        self._is_busy = True
        rows = [self._row(key, offer) for key, offer in self.offers.items()]
        if shelves := self.shelves:
            rows.sort(key=lambda row: shelves[row.entry.id].position)
        self.browser.show_rows(rows)
        self.held.show_count(len(stacks))
        raised = [at for at, stack in enumerate(stacks) if step_rule.is_rank_used_up(self._editor, stack)]
        self.taken.show_stacks(self._editor.evaluation, stacks, raised)
        self._is_busy = False
        if was_open:
            identity = (was_open.first.entry, was_open.first.place)
            still = next((s for s in stacks if (s.first.entry, s.first.place) == identity), None)
            if not still and self.taken.hasFocus() and (still := self.taken.current):
                self._open(still)  # So that Delete can be pressed again.
            self.taken.select(still)
        self._show_current()

    def reveal(self, finding: Finding) -> None:
        place = finding.place[:2]
        stack = next((s for s in self.taken.stacks if any(h.place == place for h in s.bought)), None)
        if finding.code == Code.DISADVANTAGE_MAX:
            stack = next(stack for stack in self.taken.stacks if stack.bought)
        if not stack or (finding.code == Code.UNUSED and finding.place == place):
            self.browser.list.setFocus()
            return
        self._open(stack)
        wants_form = finding.place[-1] in ("choice", "location") or finding.code in (
            Code.INCOMPLETE,
            Code.CAPACITY,
        )
        if not (wants_form and self.form.focus_first()):
            self.remove.setFocus()

    def _row(self, key: str, offer: Offer) -> ListRow:
        look = partial(look_of, offer)
        if shelf := self.shelves.get(offer.entry.id):
            return ListRow(key, shelf.name, offer.entry, look, depth=shelf.depth, words=shelf.category)
        return ListRow(key, self._group_of(offer), offer.entry, look)

    def _browsed(self) -> None:
        if not self._is_busy:
            self.taken.select(None)
            self._show_current()

    def _open(self, stack: Stack) -> None:
        self._is_busy = True
        for key, offer in self.offers.items():
            if offer.entry is stack.first.entry:
                self.browser.select(key)
        self._is_busy = False
        self.taken.select(stack)
        self._show_current()

    def _subject(self) -> tuple[Offer | None, Stack | None]:
        """The entry that is shown, and the purchase of it that the form is changing."""
        if stack := self.taken.current:
            # A granted entry may be on no list of this step.
            holding = stack.first
            listed = next((offer for offer in self.offers.values() if offer.entry is holding.entry), None)
            return listed or Offer(self._editor.evaluation, holding.entry, holding.step), stack
        offer = self.offer
        return offer, offer.held[0] if offer and is_exhausted(offer) else None

    def _show_current(self) -> None:
        self.shown.emit()
        offer, stack = self._subject()
        for part in (self.form, self.take, self.change, self.remove):
            part.setEnabled(offer is not None)
        if offer is None:
            for part in (self.form, self.change, self.remove):
                part.hide()
            self._show_plan(None)
            self.browser.show_nothing()
            return
        held = (stack.bought[-1] if stack.bought else stack.first) if stack else None
        picks = held.picks if held else offer.suggested_picks
        limb = held.location if held else offer.suggested_location or ""
        filled_for = (key_of(offer), picks, limb, held and (held.level, held.bp), len(offer.held))
        if filled_for != self._filled_for:
            self._filled_for = filled_for
            self.form.show_offer(offer, picks, held, limb)
        self.form.setVisible(not stack or bool(stack.bought))
        details = introduce(offer, self._group_of(offer))
        picks = self.form.choice.picks()
        placed = replace(offer, location=self.form.part_box.value())
        self._show_plan(None if stack else plan_for(placed, picks))
        if self._plan:
            details.forecast("With what it needs", self._editor.preview(self._plan.edit), self._plan.steps)
        details.requirements(offer.requirements(picks))
        caption = (
            self._describe_change(details, offer, stack) if stack else self._describe_take(details, offer)
        )
        add_chain(details, offer, self.offers)
        add_rules(details, offer, self.form.level)
        self.browser.details.show_details(key_of(offer), details)
        self.take.setText(caption)
        self.take.setAccessibleName(caption)
        owned = stack if stack else _last_bought(offer)
        self.remove.setVisible(bool(owned and owned.bought))
        self.remove.setText(self._removal_caption(owned))
        self.remove.setAccessibleName(self.remove.text())
        settled = owned and (owned.first.choice or owned.first.level or owned.first.location)
        self.change.setVisible(bool(settled and not stack))

    def _removal_caption(self, owned: Stack | None) -> str:
        if owned and owned.bought and self._editor.stage and owned.first.kind == "disadvantage":
            return f"Buy off · {price_text(self._editor.preview(edits.remove(owned.bought[-1].place)).cost)}"
        return "Remove a rank" if owned and len(owned.bought) > 1 else "Remove"

    def _show_plan(self, plan: Plan | None) -> None:
        self._plan = plan
        if not plan and self.take_all.hasFocus():
            self.browser.list.setFocus()
        self.take_all.setVisible(plan is not None)
        if self.take.property("role") != (role := "" if plan else "primary"):
            self.take.setProperty("role", role)
            self.take.style().polish(self.take)
        if plan:
            caption = f"Take with what it needs · {price_text(plan.price)}"
            self.take_all.setText(caption)
            self.take_all.setAccessibleName(caption)

    def _take_all(self) -> None:
        if self._plan and self.offer:
            self._editor.apply(f"Take {self.offer.entry.name} with what it needs", self._plan.edit)

    def _describe_take(self, details: Details, offer: Offer, *, same_choice: bool = False) -> str:
        preview = self._editor.preview(self.form.take(offer))
        if not self._plan:
            details.forecast("If you take it again" if offer.held else "If you take it", preview)
        verb = "Take"
        if offer.held:
            repeat = offer.entry.repeat
            verb = "Add a rank" if repeat.ranked and (same_choice or not repeat.multiple) else "Take another"
            verb += " anyway" if any(fault.code == Code.AWARD_STEP for fault in preview.new_faults) else ""
        elif offer.obstacle:
            verb = "Take anyway"
        return f"{verb} · {price_text(preview.cost)}"

    def _describe_change(self, details: Details, offer: Offer, stack: Stack) -> str:
        evaluation = self._editor.evaluation
        preview = self._editor.preview(self.form.change(offer, stack))
        if preview.after.character != evaluation.character:
            details.forecast("If you change it", preview)
            return "Apply the change"
        details.heading("It has" if evaluation.rules.makeup else "Yours")
        giver = stack.first.granted_by
        details.marked("✓", "good", f"{stack.label}, from {giver}" if giver else stack.label)
        places = {holding.place for holding in stack.bought}
        details.findings(finding for finding in evaluation.own_findings if finding.place[:2] in places)
        if offer.entry.repeat.ranked and offer in self.offers.values():
            return self._describe_take(details, offer, same_choice=True)
        if self.take.hasFocus():
            self.browser.list.setFocus()  # Or it would slip to Remove, one key press from a loss.
        self.take.setEnabled(False)
        return "✓ Taken"

    def _activated(self) -> None:
        if self.take.isEnabled() and not self.form.focus_first():
            self._submit()

    def _submit_form(self) -> None:
        if self.take.isEnabled():
            self.browser.list.setFocus()  # Or the next name that is typed would change this choice.
            self._submit()

    def _submit(self) -> None:
        (self.take_all if self._plan else self.take).click()

    def _commit(self) -> None:
        offer, stack = self._subject()
        if offer is None:
            return
        character = self._editor.character
        if stack and (change := self.form.change(offer, stack))(character) != character:
            self._editor.apply(f"Change {offer.entry.name}", change)
        else:
            self._editor.apply(f"Take {offer.entry.name}", self.form.take(offer))

    def _start_change(self) -> None:
        if self.offer and (stack := _last_bought(self.offer)) in self.taken.stacks and stack:
            self._open(stack)
            self.form.focus_first()

    def _remove_current(self) -> None:
        offer, stack = self._subject()
        if offer and (stack := stack or _last_bought(offer)):
            if self.remove.hasFocus() and len(stack.bought) == 1:
                self.browser.list.setFocus()
            self._remove(stack)

    def _remove(self, stack: Stack) -> None:
        if stack.bought:
            self._editor.apply(f"Remove {stack.first.entry.name}", edits.remove(stack.bought[-1].place))


def _last_bought(offer: Offer) -> Stack | None:
    bought = [stack for stack in offer.held if stack.bought]
    return max(bought, key=lambda stack: stack.bought[-1].place, default=None)
