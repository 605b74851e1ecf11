"""Making an attack."""

from collections.abc import Mapping
from typing import ClassVar

from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome
from tangent_builder.play.supplies import Gauge, Use
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.text import percent
from tangent_builder.ui.kit.form import Field, Flag, choice, number
from tangent_builder.ui.shared.sheet.cells import ATTACK
from tangent_builder.ui.shared.sheet.contents import damage_of

from .played import Played
from .situation_panel import SituationPanel
from .tray import RollTray


def _is_known(target: Mapping[str, object]) -> object:
    return target.get("known")


class AttackTray(RollTray):
    ASSUMED: ClassVar[Mapping[str, int]] = {
        "strike": 17,
        "second strike": 17,
        "defense": 1,
        "second defense": 1,
        "casting": 20,
        "second casting": 20,
    }

    def __init__(self, session: Played) -> None:
        super().__init__(session, "Attack")
        self._key = ""
        sizes = {size.id: size.name for size in session.book.sizes.values()}
        self._target = self.group(
            "Target",
            Field(
                "known",
                "I know its numbers",
                Flag,
                hint="Works out whether it is hit, and what gets through.",
                span=6,
            ),
            Field("defends", "Defense", choice({True: "Defends", False: "Unopposed"}), when=_is_known),
            Field("defense", "Defense score", number(-99, 999), when=lambda target: target.get("defends")),
            Field(
                "save", "Its save", number(-99, 999), default=session.book.numbers.check_base, when=_is_known
            ),
            Field("armor", "Armor DR", number(0, 999), when=_is_known),
            Field("toughness", "Toughness", number(-99, 999), when=_is_known),
            Field("size", "Size", choice(sizes), default=Target().size, when=_is_known),
            Field("modifier", "Modifier to strike", number(-99, 99)),
        )
        self.karma = self.karma_group(
            Field("i_got_this", "I Got This", Flag, hint="Spend a point for Advantage on the strike."),
            Field(
                "i_got_this_damage",
                "I Got This: damage",
                Flag,
                hint="Spend a point for Advantage on the damage.",
            ),
            Field(
                "so_mote_it_be", "So Mote it Be", Flag, hint="Spend a point: the power counts a stage higher."
            ),
        )
        self._situation = SituationPanel(session.book)
        self._situation.changed.connect(self.refresh)
        self._situation.effects.changed.connect(self.refresh)
        self.form.addWidget(self._situation)

    def reset(self) -> None:
        self._target.load(None)
        self._situation.reset()

    def choose(self, key: str) -> None:
        self._key = key.removeprefix(ATTACK)
        self._situation.effects.tick()
        self.renew()
        if not self.unfolded:  # The range band of the last weapon may suit this one too.
            self._situation.reset()

    def clear_after_action(self) -> None:
        self.karma.load(None)
        self._situation.effects.tick(
            set(self._situation.effects.ticked()) - set(self._situation.effects.settings())
        )
        self._situation.take_next_action()

    def follow(self, character: CharacterInPlay) -> None:
        attack = self._attack(character)
        self.title.setText(f"{attack.name} {next(iter(attack.action_texts), attack.strike.signed)}")
        self.detail.setText(
            " · ".join(filter(None, (_summary(character, attack), attack.range_text, attack.remarks)))
        )
        self.karma.apply_only(so_mote_it_be=attack.power)
        self._target.apply_only(defends=not attack.save, save=attack.save, size=not attack.save)
        # A stance is paid for, so it goes on in the Effects tab.
        off = (
            each for each in character.attack_switches(attack.key) if not each.on and each.kind != "stance"
        )
        self._situation.show_attack(attack, off, strikes.made_with(character.state, attack))

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        return strikes.attack(character, self._shot(character), rolls)

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        shot = self._shot(character)
        cost = f"\nCosts {points} Essence" if (points := strikes.essence_of(character, shot)) else ""
        action, most = strikes.action_of(character, shot), len(shot.attack.actions)
        cost += (
            f"\nAction {action} of {most}, at {shot.attack.action_texts[action - 1]}"
            if 1 < action <= most
            else ""
        )
        if not shot.target:
            return cost.strip()
        result = odds(character.book, strikes.scenario_of(character, shot))
        lands = "land in full" if shot.attack.save else "hit"
        return f"{percent(result.hit)} to {lands} · mean damage {result.mean:.1f}{cost}"

    def _attack(self, character: CharacterInPlay) -> Attack:
        """One that a stance gave goes when that ends, and the first takes its place."""
        effects, boost = self._situation.effects, [BOOST] if self.karma.value().get("so_mote_it_be") else []
        declared = character.switched([*effects.ticked(), *boost], effects.settings())
        return declared.attack(self._key) or declared.attacks[0]

    def _shot(self, character: CharacterInPlay) -> strikes.Shot:
        numbers = self._target.value()
        modifier, attack, _ = numbers.pop("modifier"), self._attack(character), numbers.pop("defends", None)
        known = numbers.pop("known")
        if "save" in numbers:
            numbers["saves"] = dict.fromkeys(character.book.checks, numbers.pop("save"))
        return strikes.Shot(
            self._situation.as_used(attack),
            Target(**numbers) if known else None,
            self._situation.situation(),
            self._situation.action,
            modifier,
            plot=self.session.plot,
            options=self._situation.effects.settings(),
            **self.karma.value(),
        )


def supply_of(character: CharacterInPlay, attack: Attack) -> Gauge | Use | None:
    """Its grenades or its magazine."""
    return character.uses.get(attack.supply) or character.ammunition.get(
        attack.magazine.key if attack.magazine else ""
    )


def _summary(character: CharacterInPlay, attack: Attack) -> str:
    damage, supply = damage_of(character.book, attack), supply_of(character, attack)
    return f"{damage} · {supply.now}/{supply.full}" if supply else damage
