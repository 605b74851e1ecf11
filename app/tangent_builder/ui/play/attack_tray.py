"""Making an attack."""

from collections.abc import Mapping
from typing import ClassVar

from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.essence import essence_cost
from tangent_builder.play.outcome import Outcome
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import percent
from tangent_builder.ui.kit.switches import Number
from tangent_builder.ui.shared.situation_panel import SituationPanel

from .session import Session
from .tray import Tray


class AttackTray(Tray):
    ASSUMED: ClassVar[Mapping[str, int]] = {
        "strike": 17,
        "second strike": 17,
        "defense": 1,
        "second defense": 1,
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Attack")
        self._place = 0
        self._target = target = self.group("Target")
        target.choice("defends", "Defense", ((True, "Defends"), (False, "Unopposed")))
        target.number("defense", Number("Defense score", -99, 999))
        target.number("armor", Number("Armor DR", 0, 999))
        target.number("toughness", Number("Toughness", -99, 999))
        size = target.choice("size", "Size", [(size.id, size.name) for size in session.book.sizes.values()])
        size.choose(Target().size)
        target.number("modifier", Number("Modifier to strike", -99, 99))
        self.karma = karma = self.group("Karma")
        karma.check("i_got_this", "I Got This", "Spend a point for Advantage on the strike.")
        karma.check("i_got_this_damage", "I Got This: damage", "Spend a point for Advantage on the damage.")
        karma.check("so_mote_it_be", "So Mote it Be", "Spend a point to boost this power.")
        self._situation = SituationPanel(session.book)
        self._situation.changed.connect(self.refresh)
        self.form.addWidget(self._situation)

    def choose(self, place: int) -> None:
        """By its place among the table's attacks."""
        self._place = place
        self.renew()

    def tidy(self) -> None:
        self.karma.put(dict.fromkeys(self.karma.controls))

    def follow(self, table: CharacterInPlay) -> None:
        attack = table.attacks[self._place]
        self.title.setText(f"{attack.name} {attack.strike.signed}")
        self.detail.setText(
            " · ".join(filter(None, (summary(table, attack), attack.range_text, attack.remarks)))
        )
        self.karma.apply_only(so_mote_it_be=attack.power)
        self._target.apply_only(defense=self._target.values()["defends"])
        self._situation.show_attack(attack)

    def outcome(self, table: CharacterInPlay, rolls: Rolls) -> Outcome:
        return strikes.attack(table, self._shot(table), rolls)

    def foretell(self, table: CharacterInPlay, trial: Outcome) -> str:
        shot = self._shot(table)
        result, power = odds(table.book, strikes.scenario_of(shot)), shot.attack.power
        cost = f"\nCosts {points} Essence" if power and (points := essence_cost(table, power)) else ""
        return f"{percent(result.hit)} to hit · mean damage {result.mean:.1f}{cost}"

    def _shot(self, table: CharacterInPlay) -> strikes.Shot:
        numbers = self._target.values()
        modifier, _ = numbers.pop("modifier"), numbers.pop("defends")
        return strikes.Shot(
            self._situation.as_used(table.attacks[self._place]),
            Target(**numbers),
            self._situation.situation(),
            tuple(self._situation.effects.switched_on()),
            modifier,
            plot=self.session.plot,
            **self.karma.values(),
        )


def summary(table: CharacterInPlay, attack: Attack) -> str:
    magazine = table.magazine(attack)
    # The printed sheet leaves a blank for the dice of a weapon that is not known.
    damage = f"{attack.damage_text} {attack.type_text}".strip().replace("_____", "its dice")
    return f"{damage} · {magazine.now}/{magazine.full}" if magazine else damage
