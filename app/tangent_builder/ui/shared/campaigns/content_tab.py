"""Every entry of the rules, by category: a GM can ban it, allow it, approve it or change its price."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from tangent_builder.campaign.bans import bannable, categories, ruled_kind, ruled_name
from tangent_builder.campaign.settings import Setting
from tangent_builder.reports.describe import facts
from tangent_builder.reports.house_rules import price_of
from tangent_builder.rulebook.amendments import price_tag
from tangent_builder.rulebook.schema.base import Ref, kind_of
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.widgets import SearchField, label
from tangent_builder.ui.shared.details import Details, DetailsView

from .document import CampaignDocument

CONTENT = "Content"
NAME, PRICE, BANNED, ONLY, APPROVED, ABOUT = range(6)
_TICKS = {BANNED: ("bans", "Ban"), ONLY: ("only", "Allow only"), APPROVED: ("approved", "Pre-approve")}
_RULED = "ruled"
_REF = Qt.ItemDataRole.UserRole
# By the kind of entry, or of category, that each lists.
_VIEWS = {
    "lineage": "Species by lineage",
    "type": "Species by type",
    "origin": "Origins",
    "faction": "Factions",
    "occupation": "Occupations",
    "trait": "Traits",
    "group": "Skills",
    "category": "Features",
    "disadvantage-category": "Disadvantages",
    "discipline": "Disciplines",
    "invocation": "Invocations",
    "augmentation-category": "Augmentations",
    "augmentation-stage": "Augmentations by stage",
    "item-category": "Items",
    "item-kind": "Items by kind",
    "chassis": "Companion chassis",
    "form": "Companion forms",
    "function": "Companion functions",
    "part": "Companion parts",
    "thrall": "Thralls",
    "frame": "Vehicle frames",
    "vehicle-part": "Vehicle parts",
    "refit": "Vehicle refits",
    _RULED: "All that I have ruled on",
}
_HOW = (
    "Tick a category to rule on all of it, homebrew too. Ticking Only bans the rest of that kind. "
    "Anyone may take a pre-approved entry without asking."
)


class ContentTab(QWidget):
    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document, self._packs = document, document.campaign.packs
        self._rows: list[QTreeWidgetItem] = []
        self.search, self.view = SearchField("Search every kind"), Combo("What to list", _VIEWS)
        self.view.fit_options()
        tree = self.tree = QTreeWidget()
        tree.setAccessibleName("Entries and categories")
        tree.setHeaderLabels(["Name", "Price", "Ban", "Only", "Pre-approve", "Description"])
        tree.header().setMinimumSectionSize(40)
        tree.header().setSectionsMovable(False)
        for column, width in ((NAME, 220), (PRICE, 108), (BANNED, 46), (ONLY, 50), (APPROVED, 96)):
            tree.setColumnWidth(column, width)
        tree.header().setSectionResizeMode(ABOUT, QHeaderView.ResizeMode.Stretch)
        tree.setAlternatingRowColors(True)
        tree.setUniformRowHeights(True)
        tree.setIndentation(16)
        tree.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)  # The arrows reach each box.
        self.details, self.tally = DetailsView("About this entry"), label(role="caption", wrap=True)
        self.price, self._unit = Number("Price in this campaign", 0, empty=""), label(role="strong")
        self.price.setKeyboardTracking(False)
        head, left, side = QHBoxLayout(), QVBoxLayout(), QWidget()
        head.addWidget(self.view)
        head.addWidget(self.search, 1)
        left.addLayout(head)
        left.addWidget(tree, 1)
        left.addWidget(self.tally)
        side.setMinimumWidth(210)
        side.setMaximumWidth(360)
        right, row = QVBoxLayout(side), QHBoxLayout(self)
        right.setContentsMargins(0, 0, 0, 0)
        right.addWidget(self.details, 1)
        right.addWidget(self._unit)
        right.addWidget(self.price)
        row.setContentsMargins(0, 12, 0, 0)
        row.setSpacing(12)
        left.setSpacing(6)
        row.addLayout(left, 3)
        row.addWidget(side, 1)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(tree.setFocus)
        self.search.went_down.connect(tree.setFocus)
        self.view.changed.connect(self._choose_view)
        tree.itemChanged.connect(self._ticked)
        tree.currentItemChanged.connect(self._show_current)
        self.price.changed.connect(self._reprice)
        self._fill()

    def row(self, ref: Ref) -> QTreeWidgetItem:
        return next(row for row in self._rows if row.data(NAME, _REF) == ref)

    def refresh(self) -> None:
        campaign = self._document.campaign
        if campaign.packs != self._packs:
            self._packs = campaign.packs
            self._fill()
            return
        with QSignalBlocker(self.tree):
            for row in self._rows:
                self._mark(row, row.data(NAME, _REF))
        self.tally.setText(f"{counted(len(campaign.banned), 'entry', 'entries')} banned. {_HOW}")
        self._show_current()

    def _choose_view(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._fill()

    def _listed(self) -> Iterator[tuple[Ref, list[Ref]]]:
        """Each row at the top, with those under it."""
        campaign, view = self._document.campaign, self.view.value()
        book, groups = campaign.book, categories(campaign.book)
        every = [*groups, *bannable(book)]
        if self.search.text().strip():
            refs = [
                r for r in every if self.search.matches(f"{ruled_name(book, r)} {ruled_kind(kind_of(r))}")
            ]
        elif view == _RULED:
            refs = [*campaign.bans | campaign.only | campaign.approved | book.prices.keys()]
        else:
            refs = [ref for ref in every if kind_of(ref) == view]
            held = {member for ref in refs if ref in groups for member in groups[ref].members}
            if len(kinds := set(map(kind_of, held))) == 1:  # Homebrew may have no category.
                refs += [ref for ref in every if kind_of(ref) in kinds and ref not in held]

        def order(ref: Ref) -> tuple[bool, str, str]:
            return ref not in groups, ruled_name(book, ref).casefold(), ref

        for ref in sorted(refs, key=order):
            yield ref, sorted(groups[ref].members, key=order) if ref in groups else []

    def _fill(self) -> None:
        self._rows = []
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for ref, members in self._listed():
                top = self._new_row(ref)
                top.addChildren([self._new_row(member) for member in members])
                self.tree.addTopLevelItem(top)
            if self._rows:
                self.tree.setCurrentItem(self._rows[0], BANNED if self.search.text() else NAME)
        self.refresh()

    def _new_row(self, ref: Ref) -> QTreeWidgetItem:
        book = self._document.campaign.book
        name, entry = ruled_name(book, ref), bannable(book).get(ref)
        about = entry.summary if entry else counted(len(categories(book)[ref].members), "entry", "entries")
        if self.search.text().strip() or self.view.value() == _RULED:
            about = f"{ruled_kind(kind_of(ref)).capitalize()}. {about}"
        row = QTreeWidgetItem([name, "", "", "", "", " ".join(about.split())])
        row.setData(NAME, _REF, ref)
        row.setSizeHint(NAME, QSize(0, self.fontMetrics().height() + 10))
        for column, (_, verb) in _TICKS.items():
            row.setData(column, Qt.ItemDataRole.AccessibleTextRole, f"{verb} {name}")
        if not entry:
            font = row.font(NAME)
            font.setBold(True)
            row.setFont(NAME, font)
        self._rows.append(row)
        return row

    def _mark(self, row: QTreeWidgetItem, ref: Ref) -> None:
        campaign, states = self._document.campaign, Qt.CheckState
        group, tag = categories(campaign.book).get(ref), price_of(campaign.book, ref)
        shut_out = campaign.banned.issuperset(group.members if group else [ref])
        for column, (part, _) in _TICKS.items():
            if not (group and column == APPROVED):
                otherwise = states.PartiallyChecked if column == BANNED and shut_out else states.Unchecked
                row.setCheckState(column, states.Checked if ref in getattr(campaign, part) else otherwise)
        shown = str(tag) if tag and tag.amount is not None else ""
        row.setText(PRICE, shown + " ▲" * (ref in campaign.book.prices))

    def _current(self) -> Ref:
        rows = self._rows and [self.tree.currentItem()]
        return str(rows[0].data(NAME, _REF)) if rows and rows[0] else ""

    def _show_current(self) -> None:
        campaign, ref = self._document.campaign, self._current()
        book, entry = campaign.book, bannable(campaign.book).get(ref)
        details = Details(ruled_name(book, ref) or "Nothing found", ruled_kind(kind_of(ref)).capitalize())
        if ref in campaign.banned - campaign.bans:
            details.text("Banned by its category, or left off an allow-list.", "warn")
        tag = entry and price_tag(book.printed(ref) or entry)
        if entry:
            details.text(entry.summary)
            details.labelled(facts(book, entry))
            if tag and tag.up_to:
                details.text("If you change its lowest value, the others keep their proportion to it.")
        elif group := categories(book).get(ref):
            details.text(", ".join(sorted(ruled_name(book, each) for each in group.members)))
        self.details.show_details(ref, details)
        self.price.setVisible(bool(tag))
        what = "Lowest value" if tag and tag.up_to else "Price"
        self._unit.setText(f"{what} here, in {tag.unit}" if tag else "")
        if tag:
            with QSignalBlocker(self.price):
                self.price.setRange(tag.least, tag.most + 1)  # The last stands for none.
            self.price.load(book.prices.get(ref))
            self.price.show_hint("As usual" if tag.amount is None else f"As printed: {tag}")

    def _reprice(self) -> None:
        ref = self._current()
        name = ruled_name(self._document.campaign.book, ref)
        self._document.set(f"Price {name}", CONTENT, {("prices", ref): self.price.value()}, run=ref)

    def _ticked(self, row: QTreeWidgetItem, column: int) -> None:
        ref, (part, verb) = row.data(NAME, _REF), _TICKS[column]
        changes: dict[Setting, bool | None] = {(part, ref): None}
        if row.checkState(column) is Qt.CheckState.Checked:
            rivals = ("only", "approved") if column == BANNED else ("bans",)
            changes = {(part, ref): True, **{(rival, ref): None for rival in rivals}}
        self._document.set(f"{verb} {row.text(NAME)}", CONTENT, changes)
