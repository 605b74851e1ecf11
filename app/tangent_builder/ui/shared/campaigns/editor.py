"""The GM's campaign editor. Every change is saved as it is made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any
from uuid import uuid4

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.homebrew import holding
from tangent_builder.campaign.naming import unused_name
from tangent_builder.character.model import MAX_LINE
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.preferences import make_usual
from tangent_builder.reports.changes import CAPS, POWER_CAPS
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.messages import STAYS_IN_BACKUPS, complain, confirm
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import button, label, size_dialog
from tangent_builder.ui.shell.window import Shell

from .entry_table import EntryTable
from .handing_out import hand_out
from .pack_list import PackList
from .system_box import system_box


def edit_campaign(shell: Shell, campaign: Campaign | None) -> None:
    """None makes a new one, which enters the library with its first change."""
    with shell.reporting("The campaign could not be opened."):
        library = shell.library
        names = library.campaigns.names()
        if campaign and campaign.id in names:
            campaign = library.campaigns.load(campaign.id)
        start = campaign or replace(core_campaign(), name=unused_name(names.values()))
        CampaignEditor(shell, start, library.packs.all()).open()


class CampaignEditor(QDialog):
    def __init__(self, shell: Shell, campaign: Campaign, packs: list[Pack]) -> None:
        super().__init__(shell)
        self.setWindowTitle("Campaign")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        size_dialog(self, 980, 620)
        self.campaign, self._shell, self._library_packs = campaign, shell, packs
        self._changed = False
        self._unsaved: list[Callable[[Campaign], Campaign]] = []
        self.notice = UnsavedNotice(self._save)
        self.name = QLineEdit(campaign.name)
        self.name.setMaxLength(MAX_LINE)
        self.budget, self.caps = _number("Build Points"), {key: _number(name) for key, name in CAPS.items()}
        self.caps |= {key: _number(name, "No limit") for key, name in POWER_CAPS.items()}
        self.strict = QCheckBox("Strict: going over a cap is illegal")
        self.strict.setToolTip("Otherwise a player may ask you to approve it.")
        self.system = system_box("Each player chooses")
        self.packs, self.entries, self.saved = PackList(), EntryTable(), label(role="caption")
        self.delete = button("Delete campaign…", "danger", self._delete)
        self._lay_out()
        self._show()
        self.name.textEdited.connect(lambda name: self._set(name=name))
        self.budget.valueChanged.connect(lambda budget: self._set(budget=budget))
        for key, field in self.caps.items():
            field.changed.connect(partial(self._set_cap, key))
        self.strict.toggled.connect(lambda strict: self._set(strict=strict))
        self.system.changed.connect(lambda: self._set(damage_system=self.system.value()))
        self.entries.ruled.connect(self._rule)
        self.packs.chosen.connect(self._embed)
        self.name.setFocus()
        self.name.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field must not press whichever button comes first."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._finish_typing()
        if not self.notice.may_leave():
            return
        super().done(result)
        if self._changed:
            self._shell.campaigns_changed.emit()

    def _lay_out(self) -> None:
        form, power = QFormLayout(), QGridLayout()
        form.setVerticalSpacing(6)
        for field in (self.budget, *(self.caps[key] for key in CAPS)):
            form.addRow(label(field.name), field)
        for at, field in enumerate(self.caps[key] for key in POWER_CAPS):
            row, pair = divmod(at, 2)
            power.addWidget(label(field.name), row, 2 * pair)
            power.addWidget(field, row, 2 * pair + 1)
        self.name.setAccessibleName("Campaign name")
        left_side = QWidget()
        left_side.setFixedWidth(320)
        left, right, body, foot = QVBoxLayout(left_side), QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        left.setContentsMargins(0, 0, 0, 0)
        left.addWidget(label("NAME", "eyebrow"))
        left.addWidget(self.name)
        left.addSpacing(6)
        left.addWidget(label("BUDGET AND CAPS", "eyebrow"))
        left.addLayout(form)
        left.addWidget(self.strict)
        left.addSpacing(6)
        left.addWidget(label("DAMAGE SYSTEM", "eyebrow"))
        left.addWidget(self.system)
        left.addSpacing(6)
        left.addWidget(label("HOMEBREW", "eyebrow"))
        left.addWidget(self.packs, 1)
        right.addWidget(label("CAPS ON POWER, AT ANY STAGE", "eyebrow"))
        right.addLayout(power)
        right.addSpacing(6)
        right.addWidget(label("BANNED AND PRE-APPROVED", "eyebrow"))
        right.addWidget(self.entries, 1)
        body.setSpacing(20)
        body.addWidget(left_side)
        right.setSpacing(6)
        body.addLayout(right, 1)
        foot.addWidget(self.delete)
        foot.addStretch(1)
        foot.addWidget(self.saved)
        foot.addWidget(button("Hand out…", "", self._hand_out))
        foot.addWidget(button("Done", "primary", self._keep))
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(10)
        column.addWidget(self.notice)
        column.addLayout(body, 1)
        column.addLayout(foot)

    def _show(self) -> None:
        campaign = self.campaign
        self.budget.load(campaign.budget)
        for key, field in self.caps.items():
            field.load(getattr(campaign.limits, key))
        with QSignalBlocker(self.strict):
            self.strict.setChecked(campaign.strict)
        self.system.choose(campaign.damage_system)
        self.entries.show_campaign(campaign)
        self.packs.show_packs(campaign.packs, self._library_packs)
        self.delete.setEnabled(bool(campaign.id) and not self._unsaved)

    def _set(self, **values: Any) -> None:
        self._change(lambda campaign: replace(campaign, **values))

    def _rule(self, banned: frozenset[Ref], approved: frozenset[Ref]) -> None:
        """Only the entries that were ticked here change: another window may have ruled on others."""
        touched = (banned ^ self.campaign.banned) | (approved ^ self.campaign.approved)
        self._change(
            lambda campaign: replace(
                campaign,
                banned=(campaign.banned - touched) | (banned & touched),
                approved=(campaign.approved - touched) | (approved & touched),
            )
        )

    def _set_cap(self, key: str) -> None:
        value = self.caps[key].value()
        self._change(
            lambda campaign: replace(campaign, limits=campaign.limits.model_copy(update={key: value}))
        )

    def _embed(self, packs: list[Pack]) -> None:
        listed = {pack.id for pack in (*packs, *self.campaign.packs)}

        def embed(campaign: Campaign) -> Campaign:
            added_elsewhere = [pack for pack in campaign.packs if pack.id not in listed]
            return holding(campaign, [*packs, *added_elsewhere])

        kept = {pack.id for pack in (*packs, *self._library_packs)}
        lost = [pack.name or pack.id for pack in self.campaign.packs if pack.id not in kept]
        if lost and not confirm(
            self, f"Remove {lost[0]}?", "Your library has no other copy of it.", "Remove"
        ):
            self._show()
            return
        try:
            self._change(embed)
        except PackError as error:
            complain(self, "These packs cannot be used together.", error)
            self._show()

    def _change(self, edit: Callable[[Campaign], Campaign]) -> None:
        # With an id, even a copy that is handed out before it could be saved is this same campaign.
        self.campaign = replace(edit(self.campaign), id=self.campaign.id or str(uuid4()))
        self._unsaved.append(edit)
        self._save()

    def _save(self) -> bool:
        try:
            campaigns = self._shell.library.campaigns
            if self.campaign.id in campaigns.names():
                self.campaign = campaigns.change(
                    self.campaign.id,
                    lambda stored: reduce(lambda now, edit: edit(now), self._unsaved, stored),
                )
            else:
                self.campaign = campaigns.save(self.campaign)
                make_usual(self.campaign.id)
        except (LibraryError, PackError) as error:  # Another window may have added a pack that clashes.
            self.notice.show_failure(error)
        else:
            self._changed = True
            self._unsaved.clear()
            self.notice.hide()
        show_saved(self.saved, not self._unsaved)
        self._show()
        return not self._unsaved

    def _finish_typing(self) -> None:
        for field in (self.budget, *self.caps.values()):
            field.interpretText()

    def _store(self) -> None:
        """A new campaign that is just as it was offered is a campaign too."""
        self._finish_typing()
        if not self.campaign.id:
            self._set()

    def _keep(self) -> None:
        self._store()
        self.accept()

    def _hand_out(self) -> None:
        self._store()
        hand_out(self, self.campaign, self._library_packs, self._renewed)

    def _renewed(self, packs: list[Pack]) -> Campaign:
        self._embed(packs)
        return self.campaign

    def _delete(self) -> None:
        loss = (
            "Its decisions and the submissions kept with it go too, and this cannot be undone. "
            "Your own characters in it stay, and go back to the core rules. "
        ) + STAYS_IN_BACKUPS
        if confirm(self, f"Delete {self.campaign.name or 'this campaign'}?", loss, "Delete for good"):
            with self._shell.reporting("The campaign could not be deleted."):
                self._shell.library.campaigns.delete(self.campaign.id)
                self._changed = True
                self.accept()


def _number(name: str, empty: str | None = None) -> Number:
    field = Number(name, 0, empty=empty)
    field.setKeyboardTracking(False)
    return field
