"""Rolling a check, skill, detection or power."""

from tangent_builder.combat.resolution.defense import range_matters
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import checks
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.essence import essence_cost
from tangent_builder.play.outcome import Outcome
from tangent_builder.text import percent
from tangent_builder.ui.kit.switches import Number
from tangent_builder.ui.shared.effect_list import EffectList
from tangent_builder.ui.shared.situation_panel import ROLLS, range_options

from .session import Session
from .tray import Tray

_AGAINST = (("cr", "A CR"), ("opposed", "An opponent"), (None, "Nothing"))
# A defender wins ties, so the attacker's total is the CR. Initiative is only ranked.
_NOT_AGAINST = {"defense": ("opposed",), "initiative": ("cr", "opposed")}


def _defense_note(table: CharacterInPlay) -> str:
    made = f"Defenses made this round: {table.state.defended} of {table.target.defenses}."
    return f"{made} Enter the attacker's total as the CR."


class CheckTray(Tray):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Roll")
        self.key = next(iter(session.table.rollable))
        self._way = way = self.group("Roll")
        self._against, self._wanted = way.choice("against", "Against", _AGAINST), "cr"
        self._against.currentIndexChanged.connect(self._remember)
        way.number("cr", Number("CR", 1, 999))
        way.number("opposed", Number("Opponent's bonus", -99, 999))
        way.choice("roll", "Advantage", ROLLS)
        way.number("modifier", Number("Modifier", -99, 99))
        self._synergy, self._use = way.choice("synergy", "Skill Synergy"), way.choice("use", "Limited use")
        way.choice("range", "Attacked from", range_options(session.book)).choose(checks.Attempt.range)
        way.put({"against": "cr", "cr": session.book.combat.unopposed_cr})
        self.karma = self.group("Karma")
        self.karma.check("i_got_this", "I Got This", "Spend a point for Advantage on this roll.")
        self.karma.check("so_mote_it_be", "So Mote it Be", "Spend a point to boost this power or skill.")
        self._effects = EffectList(session.book, "Situational effects")
        self._effects.changed.connect(self.refresh)
        self.form.addWidget(self._effects)

    def choose(self, key: str) -> None:
        self.key = key
        self._against.offer(each for each in _AGAINST if each[0] not in _NOT_AGAINST.get(key, ()))
        self._way.put({"against": self._wanted, "synergy": None, "modifier": 0, "roll": None})
        self._effects.tick()
        self.renew()

    def tidy(self) -> None:
        self.karma.put(dict.fromkeys(self.karma.controls))
        self._way.put({"use": None})

    def follow(self, table: CharacterInPlay) -> None:
        stat, ranks = table.rollable[self.key], table.evaluation.build.ranks
        self.title.setText(f"{stat.name} {stat.signed}")
        always = (str(modifier) for modifier in stat.situational if not modifier.when)
        turn = [_defense_note(table)] if self.key == "defense" else []
        self.detail.setText("\n".join([stat.formula, *always, *turn]))
        helpers = [
            (skill.id, skill.name)
            for skill in table.book.skills.values()
            if ranks[skill.id] > 0 and self.key != f"skill.{skill.id}"
        ]
        uses = [(use.key, f"{use.name} ({use.now})") for use in checks.advantages(table, self.key)]
        self._synergy.offer([(None, "None"), *sorted(helpers, key=lambda each: each[1])])
        self._use.offer([(None, "None"), *uses])
        against = self._way.values()["against"]
        self._way.apply_only(
            cr=against == "cr",
            opposed=against == "opposed",
            synergy=helpers and not self.key.startswith(("check.", "initiative", "defense")),
            use=uses,
            range=self.key == "defense" and range_matters(table.target),
        )
        self.karma.apply_only(so_mote_it_be=checks.is_metaphysical(table, self.key))
        switches = table.switches_changing(lambda each: each.roll_of(self.key))
        self._effects.offer(
            (each for each in switches if not each.on), after=self.karma.controls["so_mote_it_be"]
        )

    def outcome(self, table: CharacterInPlay, rolls: Rolls) -> Outcome:
        return checks.roll(table, self._attempt(), rolls)

    def foretell(self, table: CharacterInPlay, trial: Outcome) -> str:
        attempt = self._attempt()
        chance, bonus = checks.chance(table, attempt), checks.bonus(table, attempt)
        advantage = {1: "Advantage", -1: "Disadvantage"}.get(checks.advantage_of(table, attempt))
        costs = (essence_cost(table, p, attempt.cr) for p in table.powers if self.key == f"power.{p.key}")
        parts = [
            "" if chance is None else f"{percent(float(chance))} to succeed",
            bonus.why_none or f"d{table.book.combat.die} {bonus.signed}",
            advantage,
            *(f"{cost} Essence" for cost in costs if cost),
        ]
        return " · ".join(filter(None, parts))

    def _remember(self) -> None:
        self._wanted = self._against.value

    def _attempt(self) -> checks.Attempt:
        values = self._way.values() | self.karma.values()
        del values["against"]
        return checks.Attempt(self.key, switches=self._effects.ticked(), plot=self.session.plot, **values)
