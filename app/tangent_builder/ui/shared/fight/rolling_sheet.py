"""The character sheet with today's numbers, its dice, and buttons for what is used up."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.play import strikes, uses
from tangent_builder.play.supplies import Use
from tangent_builder.play.switches import set_switch
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import SearchField
from tangent_builder.ui.shared.sheet.cells import ATTACK, Cell, Chip, Section
from tangent_builder.ui.shared.sheet.contents import sections_of
from tangent_builder.ui.shared.sheet.gm_marks import with_gm_words
from tangent_builder.ui.shared.sheet.view import SheetView

from .attack_tray import supply_of
from .played import Played
from .trays import Trays

_PERIODS = {
    "round": "each round",
    "day": "each day",
    "game": "each game",
    "supply": "until restocked",
    "any": "no limit",
}
_MARKS: dict[str, Tone] = {"▲": "good", "▼": "bad", "◆": "warn"}


class RollingSheet(QWidget):
    """It stays while the one who is played changes. `trays` are always that one's."""

    trays: Trays
    attack_with: Callable[[str], None] | None = None
    """Takes the key of an attack in place of the trays, where there are targets to pick from."""

    def __init__(self, session: Played) -> None:
        super().__init__()
        self._session = session
        self._usual: tuple[Evaluation, dict[str, Stat]] | None = None
        self.search, self.view = SearchField("Find a roll, or anything"), SheetView(clicks="roll")
        self.view.book = session.book
        self.top, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addLayout(self.top)
        self.top.addWidget(self.search, 1)
        column.addWidget(self.view, 1)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._roll_first)
        self.search.went_down.connect(self.view.setFocus)
        self.view.chosen.connect(lambda cell: self._roll(cell.roll))
        self.view.chosen_otherwise.connect(lambda cell: self._roll(cell.roll, at_once=False))

    def refresh(self) -> None:
        character = self._session.character
        # The rail has the pools, as they stand.
        sections = [each for each in sections_of(character.current) if each.key != "pools"]
        cells = {cell.key: cell for section in sections for cell in section.cells}
        if character.current is not self._session.usual.evaluation:
            usual = self._usual_stats()
            cells = {key: _marked(cell, usual.get(key)) for key, cell in cells.items()}
        for change in (self._attacks, self._belongings, self._stances, self._others):
            cells |= {cell.key: cell for cell in list(change(cells))}
        shown = [each._replace(cells=tuple(cells[cell.key] for cell in each.cells)) for each in sections]
        listed = {f"item.{owned.item.id}" for owned in self._owned(cells)}
        if limited := tuple(self._limited(use) for key, use in character.uses.items() if key not in listed):
            after = next((at for at, each in enumerate(shown) if each.key == "senses"), len(shown))
            shown.insert(after, Section("uses", "Limited uses", limited))
        self.view.show_sections(with_gm_words(shown, self._session.usual.evaluation))

    def _roll(self, key: str, *, at_once: bool = True) -> None:
        if self.attack_with and key.startswith(ATTACK):
            self.attack_with(key.removeprefix(ATTACK))
        elif at_once:
            self.trays.roll(key)
        else:
            self.trays.set_up(key)

    def _usual_stats(self) -> dict[str, Stat]:
        rested = self._session.usual.evaluation
        if not (self._usual and self._usual[0] is rested):
            cells = (cell for section in sections_of(rested) for cell in section.cells)
            self._usual = rested, {cell.key: cell.stat for cell in cells if cell.stat}
        return self._usual[1]

    def _attacks(self, cells: dict[str, Cell]) -> Iterator[Cell]:
        character = self._session.character
        for attack in character.attacks:
            cell = cells[ATTACK + attack.key]
            if 0 < (made := strikes.made_with(character.state, attack)) < len(attack.actions):
                # The button shows what a click on it would roll.
                mark = cell.figure.removesuffix(attack.action_texts[0])
                note = f"action {made + 1} of {len(attack.actions)}"
                cell = cell._replace(figure=mark + attack.action_texts[made], note=note)
            elif 0 < len(attack.actions) <= made:
                cell = cell._replace(note="no action left this round")
            if supply := supply_of(character, attack):
                cell = cell._replace(facts=f"{cell.facts} · {supply.now} of {supply.full} left")
            if attack.magazine and (held := character.ammunition[attack.magazine.key]).now < held.full:
                reload = self._session.doing(strikes.reload, held.key)
                cell = cell._replace(chips=(Chip("Reload", f"Reload {attack.name}", reload),))
            yield cell
            if attack.power and (power := cells.get(f"power.{attack.power.key}")):
                chip = Chip("Attack", f"Cast {power.name} as an attack", partial(self._roll, cell.roll))
                yield power._replace(chips=(chip,))

    def _owned(self, cells: dict[str, Cell]) -> list[Possession]:
        possessions = self._session.character.evaluation.build.possessions
        return [owned for owned in possessions if f"owned.{owned.key}" in cells]

    def _belongings(self, cells: dict[str, Cell]) -> Iterator[Cell]:
        for owned in self._owned(cells):
            cell, chips = cells[f"owned.{owned.key}"], list[Chip]()
            if use := self._session.character.uses.get(f"item.{owned.item.id}"):
                chips += self._use_chips(use)
                cell = cell._replace(facts=" · ".join(filter(None, (_left(use), cell.facts))))
            yield cell._replace(chips=(*chips, *self._handling(owned)))

    def _handling(self, owned: Possession) -> Iterator[Chip]:
        """For where the build can be edited."""
        yield from ()

    def _stances(self, cells: dict[str, Cell]) -> Iterator[Cell]:
        """One that must be set first is started in the Effects tab."""
        for each in self._session.character.switches:
            cell, stance = cells.get(f"extra.{each.key}"), each.stance
            if (
                cell
                and stance
                and each.kind == "stance"
                and not (each.on or stance.picks or each.most_points > 1)
            ):
                start = partial(self._start, each.key, each.name)
                yield cell._replace(chips=(Chip("Start", f"Start {each.name}", start),))

    def _others(self, cells: dict[str, Cell]) -> Iterator[Cell]:
        character = self._session.character
        for key in character.shields.keys() & cells.keys():
            yield cells[key]._replace(figure="Up" if key == character.field_key else "Down")
        for key in character.out_of_order.keys() & cells.keys():
            yield cells[key]._replace(figure="Out of order", tone="bad")

    def _limited(self, use: Use) -> Cell:
        return Cell(
            f"use.{use.key}", use.name, facts=_left(use), text=use.summary, chips=tuple(self._use_chips(use))
        )

    def _use_chips(self, use: Use) -> Iterator[Chip]:
        yield Chip("Use", f"Use {use.name}", partial(self._use, use, on_self=True))
        if use.rule.heals or use.rule.ends:
            yield Chip(
                "On another", f"Use {use.name} on someone else", partial(self._use, use, on_self=False)
            )
        if use.now < use.full:
            yield Chip("Refill", f"Refill {use.name}", self._session.doing(uses.restock, use.key))

    def _use(self, use: Use, *, on_self: bool) -> None:
        self.trays.with_dice(
            use.name, lambda character, rolls: uses.use(character, use.key, rolls, on_self=on_self)
        )

    def _start(self, key: str, name: str) -> None:
        self.trays.with_dice(name, lambda character, rolls: set_switch(character, key, True, rolls=rolls))

    def _filter(self) -> None:
        self.view.show_only(self.search.matches if self.search.text().strip() else None)

    def _roll_first(self) -> None:
        if self.search.text().strip() and (
            found := [spot.cell for spot in self.view.spots if spot.cell.roll]
        ):
            self._roll(found[0].roll)


def _left(use: Use) -> str:
    period = _PERIODS[use.rule.per]
    return period.capitalize() if use.rule.per == "any" else f"{use.now} of {use.full} left, {period}"


def _marked(cell: Cell, usual: Stat | None) -> Cell:
    """An arrow marks a total that play has changed, and a diamond any other change."""
    now = cell.stat
    if not (now and usual) or (now.value, now.situational) == (usual.value, usual.situational):
        return cell
    mark = (
        "◆"
        if now.value == usual.value
        else "▲"
        if now.value is not None and now.number > usual.number
        else "▼"
    )
    remark = "\n".join(filter(None, (f"Usually {usual.text}", cell.remark)))
    return cell._replace(figure=mark + cell.figure, tone=_MARKS[mark], remark=remark)
