"""What are my odds? The figures, two charts and the best things to do."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem

from tangent_builder.combat.advice.options import AttackOption, ranked_options
from tangent_builder.combat.advice.outlook import by_armor, by_range
from tangent_builder.combat.fighter.fighter import off_hand_for
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.power import chance_to_cast
from tangent_builder.combat.resolution.scenario import Situation
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.text import percent, signed
from tangent_builder.ui.kit.charts import Chart
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.plot import Series
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.figures import FigureTile

from .damage_chart import DamageChart
from .matchup import Matchup
from .sentences import about_odds
from .tab import Tab

_COLUMNS = ("Options, best first (click to use)", "Hit", "Mean", "Per round", "Takes", "Also")


class OddsTab(Tab):
    chosen = Signal(Situation)

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._options: list[AttackOption] = []
        self.strike, self.hit, self.critical, self.harm, self.mean = tiles = [
            FigureTile(name) for name in ("Strike", "To hit", "Critical", "Does damage", "Mean damage")
        ]
        self.damage_chart, self.trend = DamageChart(), Chart("Mean damage", "Range")
        self.across = Combo("Mean damage by")
        self.across.setMinimumContentsLength(6)
        self.across.setStyleSheet("QComboBox { padding: 0 8px; }")
        self.across.changed.connect(self.changed)
        self.trend.head.addWidget(self.across)
        for row, stretch in ((tiles, 0), ([self.damage_chart, self.trend], 6)):
            line = QHBoxLayout()
            self.column.addLayout(line, stretch)
            for part in row:
                line.addWidget(part, 1)
        self.options = options = QTreeWidget()
        options.setAccessibleName("Options, best first")
        options.setHeaderLabels(_COLUMNS)
        options.setRootIsDecorated(False)
        options.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for signal in (options.itemClicked, options.itemActivated):
            signal.connect(self._use)
        self.column.addWidget(options, 5)

    def show_matchup(self, matchup: Matchup) -> None:
        scenario = matchup.scenario
        result, strike = odds(self.book, scenario), Strike(self.book, scenario)
        self.sentence.setText(about_odds(matchup.names, result))
        against = strike.defense or strike.cr
        sums = f"{strike.bonus.explain()}\n{against.explain()}"
        figure, name, lands = (
            f"{strike.bonus.signed} vs {against.number}",
            f"Strike vs {against.name}",
            "To hit",
        )
        if save := strike.save:
            sums = f"There is no strike roll. The target rolls {save.name} against CR {save.cr}."
            sums += f"\nHalf lands {percent(result.halved)} of the time." if result.halved else ""
            figure = f"{save.cr} vs {'—' if save.bonus is None else signed(save.bonus)}"
            name, lands = f"CR vs {save.name}", "Lands in full"
        if (cast := chance_to_cast(self.book, scenario.attacker.casting)) < 1:
            sums += f"\nThe chance counts its own check, which succeeds {percent(cast)} of the time."
        self.strike.show_figure(figure, sums, name)
        self.hit.show_figure(percent(result.hit), sums, lands)
        critical = f"A hit with {strike.critical_from} or more on the die."
        never = save or scenario.target.immune.criticals
        self.critical.show_figure(percent(result.critical), "There is none here." if never else critical)
        self.harm.show_figure(percent(result.harm), "A hit that gets at least 1 point through every layer.")
        self.mean.show_figure(f"{result.mean:.2f}", "Over all attempts: a miss counts as 0.")
        self.damage_chart.show_damage(result.damage)
        self._show_trend(matchup)
        self._show_options(matchup)

    def _show_trend(self, matchup: Matchup) -> None:
        bands = matchup.attack.bands
        ways = [*([("range", "by range")] if len(bands) > 1 else []), ("armor", "by armor")]
        if len(ways) != self.across.count():
            self.across.offer(ways)
        if self.across.value() == "range":
            points = dict(enumerate(by_range(self.book, matchup.scenario, bands)))
            names, across = {place: band.name for place, band in enumerate(bands)}, "Range"
        else:
            points = by_armor(self.book, matchup.scenario)
            names, across = {dr: str(dr) for dr in points}, "Armor DR, in place of the target's own"
        prefix, stride = ("", 1) if self.across.value() == "range" else ("DR ", 2)
        summary = ", ".join(
            f"{prefix}{names[place]}: {points[place]:.1f}" for place in list(points)[::stride]
        )
        self.trend.show_series([Series("Mean damage", points)], summary, names=names, across=across)

    def _show_options(self, matchup: Matchup) -> None:
        defender, tree = matchup.defender, self.options
        off_hand = off_hand_for(self.book, matchup.attacker, matchup.attack, defender.target)
        self._options = ranked_options(
            self.book, matchup.attack, defender.target, matchup.situation, defender.wounds, off_hand
        )
        # Rows are reused, so that the one being clicked outlives the click and the list keeps its place.
        while tree.topLevelItemCount() > len(self._options):
            tree.takeTopLevelItem(len(self._options))
        for row, option in enumerate(self._options):
            item = tree.topLevelItem(row) or QTreeWidgetItem(tree)
            in_use = option.situation == matchup.situation
            also = [f"{percent(option.disables)} to disable"] if option.disables else []
            texts = (
                f"{option.label}{'  ✓' * in_use}",
                percent(option.odds.hit),
                f"{option.odds.mean:.2f}",
                f"{option.per_round:.2f}",
                option.cost,
                "; ".join(filter(None, (*also, option.note))),
            )
            for column, text in enumerate(texts):
                item.setText(column, text)
            item.setToolTip(len(texts) - 1, plain_tooltip(texts[-1]))
            item.setSelected(in_use)

    def _use(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self._options[self.options.indexOfTopLevelItem(item)].situation)
