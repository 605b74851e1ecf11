"""The left rail: how the character is, at a glance."""

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.play import conditions, healing, karma
from tangent_builder.play.essence import spend_essence
from tangent_builder.play.switches import set_switch
from tangent_builder.rules.stats.effects.active import ActiveCondition
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import button, card, clear_layout, label, plain_tooltip, rule, set_tone

from .karma_menu import KarmaMenu
from .meters import Counter, Meter, small_button
from .session import Session
from .trays import Trays


class Vitals(QWidget):
    def __init__(self, session: Session, trays: Trays) -> None:
        super().__init__()
        self._session, self._trays = session, trays
        self._listed: tuple[list[ActiveCondition], dict[str, str]] | None = None
        self._banner, self.life = card(), label(role="strong", wrap=True)
        self._revive = button("Revive", "", session.doing(healing.revive))
        self.meters = {key: Meter(gauge.name) for key, gauge in session.usual.pools.items()}
        self.plot = Counter("Plot Points", self._change_plot, "Given by the GM, and spent as Karma is.")
        self._pay = QCheckBox("Spend them before Karma")
        self._pay.setAccessibleName("Spend Plot Points before Karma")
        self._pay.toggled.connect(self._choose_payment)
        self.owed = label(tone="warn", wrap=True)
        self._add = small_button("Add…", "Add a condition", trays.start_condition)
        self._conditions = QVBoxLayout()
        self._lay_out()

    def refresh(self) -> None:
        character = self._session.character
        for key, meter in self.meters.items():
            meter.show_pool(character.pools[key].now, character.pools[key].full)
        past = -character.wounds.health
        dying = character.life is Life.DEATHS_DOOR
        self.life.setText(character.life.value + (f", {past} past 0" if dying and past else ""))
        tone: Tone = "warn" if dying else "bad"
        set_tone(self._banner, tone)
        self._banner.setHidden(character.life is Life.UP)
        self._revive.setHidden(character.alive)
        self.meters["karma"].setToolTip(f"You may go {character.stat('karma_debt').number} into debt.")
        self.plot.show_count(character.state.plot_points)
        self._pay.setHidden(not character.state.plot_points)
        self.owed.setText(f"Award Points owed: {character.owed}")
        self.owed.setHidden(not character.owed)
        if (listed := (character.conditions, character.stance_labels)) != self._listed:
            self._list(*listed)

    def _list(self, active: list[ActiveCondition], stances: dict[str, str]) -> None:
        self._listed = active, stances
        clear_layout(self._conditions)
        before: QWidget = self._add
        for each in active:
            row, name = QHBoxLayout(), label(each.label, "strong", tone="warn", wrap=True)
            name.setToolTip(plain_tooltip("\n".join(filter(None, (each.entry.summary, each.entry.ends)))))
            self._conditions.addLayout(row)
            row.addWidget(name, 1)
            if each.index is not None:
                end = small_button("End", f"End {each.name}", self._add.setFocus)
                end.clicked.connect(self._session.doing(conditions.end_condition, each.index))
                row.addWidget(end)
                tab_in_order(before, end)
                before = end
        for key, text in stances.items():
            row, end = QHBoxLayout(), small_button("End", f"End {text}", self._add.setFocus)
            self._conditions.addLayout(row)
            row.addWidget(label(text, "strong", tone="good", wrap=True), 1)
            end.clicked.connect(self._session.doing(set_switch, key, False))
            row.addWidget(end)
            tab_in_order(before, end)
            before = end
        if not (active or stances):
            self._conditions.addWidget(label("None", "muted"))

    def _change_plot(self, by: int) -> None:
        self._session.act(
            lambda character: karma.set_plot_points(character, character.state.plot_points + by)
        )

    def _choose_payment(self, plot: bool) -> None:
        self._session.pays_with_plot = plot

    def _lay_out(self) -> None:
        session, meters, column = self._session, self.meters, QVBoxLayout(self)
        column.setContentsMargins(12, 10, 10, 8)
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
            button("Heal", "", self._trays.start_healing),
        )
        for control, key in ((hit, "F5"), (heal, "F6"), (self._add, "F7")):
            control.setToolTip(f"{control.accessibleName()} ({key})")
        row(hit, heal)
        row(rule())
        if "essence" in meters:
            row(meters["essence"], small_button("−", "Spend one Essence", session.doing(spend_essence, 1)))
        row(meters["karma"])
        spend = small_button("Spend Karma", "Spend Karma")
        spend.setMenu(KarmaMenu(spend, session, self._trays))
        row(spend, small_button("Regain 1", "Regain one Karma", session.doing(karma.regain_karma)))
        row(self.plot)
        row(self._pay)
        row(self.owed)
        row(rule())
        row(label("CONDITIONS", "eyebrow"), self._add)
        column.addLayout(self._conditions)
        column.addStretch(1)
