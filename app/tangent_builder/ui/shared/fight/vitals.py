"""The left rail: how the character is, at a glance."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.play import conditions, healing, karma
from tangent_builder.play.active import ActiveEffect, active_effects
from tangent_builder.play.essence import spend_essence
from tangent_builder.play.switches import set_switch
from tangent_builder.play.vehicles import set_in_order
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import button, card, clear_layout, label, plain_tooltip, rule, set_tone

from .karma_menu import KarmaMenu
from .meters import Counter, Meter, small_button
from .played import Played
from .trays import Trays
from .vehicle import CrewPanel


class Vitals(QWidget):
    def __init__(self, session: Played, trays: Trays) -> None:
        super().__init__()
        self._session, self._trays = session, trays
        self._listed: list[ActiveEffect] | None = None
        self._banner, self.life = card(), label(role="strong", wrap=True)
        self._revive = button(
            "Rebuild" if session.companion and session.usual.wounds.structure else "Revive",
            "",
            session.doing(healing.revive),
        )
        self.meters = {key: Meter(gauge.name) for key, gauge in session.usual.pools.items()}
        self.plot = Counter("Plot Points", self._change_plot, "Given by the GM, and spent as Karma is.")
        self._pay = QCheckBox("Spend them before Karma")
        self._pay.setAccessibleName("Spend Plot Points before Karma")
        self._pay.setChecked(session.pays_with_plot)
        self._pay.toggled.connect(self._choose_payment)
        self.owed = label(tone="warn", wrap=True)
        self._add = small_button("Add…", "Add a condition", trays.start_condition)
        self._conditions = QVBoxLayout()
        self.crew = CrewPanel(session, trays.change_seat) if session.usual.is_vehicle else None
        self._lay_out()

    def refresh(self) -> None:
        character = self._session.character
        for key, meter in self.meters.items():
            if key == "ap":  # A shield may be down.
                meter.setHidden(key not in character.pools)
            if pool := character.pools.get(key):
                meter.show_pool(pool.now, pool.full)
        past = -character.wounds.health
        dying = character.life is Life.DEATHS_DOOR
        self.life.setText(character.life.value + (f", {past} past 0" if dying and past else ""))
        tone: Tone = "warn" if dying else "bad"
        set_tone(self._banner, tone)
        self._banner.setHidden(character.life is Life.UP)
        self._revive.setHidden(character.alive)
        if self.crew:
            self.crew.refresh()
        if "karma" in self.meters:
            self.meters["karma"].setToolTip(f"You may go {character.stat('karma_debt').number} into debt.")
            self.plot.show_count(character.state.plot_points)
            self._pay.setHidden(not character.state.plot_points)
            self.owed.setText(f"Award Points owed: {character.owed}")
            self.owed.setHidden(not character.owed)
        if (active := list(active_effects(character))) != self._listed:
            self._list(active)

    def _list(self, active: list[ActiveEffect]) -> None:
        self._listed = active
        clear_layout(self._conditions)
        stops: list[QWidget] = [self._add]
        for each in active:
            harmful = each.kind in ("condition", "failure")
            name = label(each.name, "strong", tone="warn" if harmful else "accent", wrap=True)
            name.setToolTip(plain_tooltip(each.about))
            row = QGridLayout()
            self._conditions.addLayout(row)
            row.setVerticalSpacing(0)
            row.setColumnStretch(0, 1)
            row.addWidget(name, 0, 0)
            row.addWidget(label(each.time, "caption", wrap=True), 1, 0)
            if command := self._ending(each):
                verb = "Repair" if each.kind == "failure" or (harmful and self.crew) else "End"
                stops.append(end := small_button(verb, f"{verb} {each.name}", self._add.setFocus))
                end.clicked.connect(command)
                row.addWidget(end, 0, 1, 2, 1)
        tab_in_order(*stops)
        if not active:
            self._conditions.addWidget(label("None", "muted"))

    def _ending(self, effect: ActiveEffect) -> Callable[[], object] | None:
        doing = self._session.doing
        if effect.kind == "condition":
            return None if effect.place is None else doing(conditions.end_condition, effect.place)
        if effect.kind == "failure":
            return doing(set_in_order, effect.key, working=True)
        return doing(set_switch, effect.key, False)

    def _change_plot(self, by: int) -> None:
        self._session.act(
            lambda character: karma.set_plot_points(character, character.state.plot_points + by)
        )

    def _choose_payment(self, plot: bool) -> None:
        self._session.pays_with_plot = plot

    def _lay_out(self) -> None:
        session, meters, column = self._session, self.meters, QVBoxLayout(self)
        column.setContentsMargins(10, 10, 8, 8)
        column.setSpacing(6)

        def row(*parts: QWidget) -> None:
            line = QHBoxLayout()
            column.addLayout(line)
            for place, part in enumerate(parts):
                line.addWidget(part, 0 if place else 1)

        banner = QHBoxLayout(self._banner)
        banner.addWidget(self.life, 1)
        banner.addWidget(self._revive)
        row(self._banner)
        for key in ("vitality", "health", "structure", "ap"):
            if key in meters:
                row(meters[key])
        hit, heal = (
            button("Take a hit", "", self._trays.take_hit),
            button("Repair" if self.crew else "Heal", "", self._trays.start_healing),
        )
        for control, key in ((hit, "F5"), (heal, "F6"), (self._add, "F7")):
            control.setToolTip(f"{control.accessibleName()} ({key})")
        row(hit, heal)
        row(rule())
        if "essence" in meters:
            row(meters["essence"], small_button("−", "Spend one Essence", session.doing(spend_essence, 1)))
        if "karma" in meters:
            row(meters["karma"])
            spend = small_button("Spend Karma", "Spend Karma")
            spend.setMenu(KarmaMenu(spend, session, self._trays))
            row(spend, small_button("Regain 1", "Regain one Karma", session.doing(karma.regain_karma)))
            row(self.plot)
            row(self._pay)
            row(self.owed)
        if self.crew:
            row(self.crew)
        if self.crew or meters.keys() & {"essence", "karma"}:
            row(rule())
        row(label("ACTIVE EFFECTS", "eyebrow"), self._add)
        column.addLayout(self._conditions)
        column.addStretch(1)
