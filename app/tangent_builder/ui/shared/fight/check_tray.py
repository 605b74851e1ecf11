"""Rolling a check, skill, detection or power."""

from tangent_builder.combat.resolution.defense import range_matters
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import checks
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome
from tangent_builder.play.state import SavedStance
from tangent_builder.rules.stats.effects.extras import power_results
from tangent_builder.rules.stats.powers.power import casting_cr, essence_cost
from tangent_builder.text import percent
from tangent_builder.ui.kit.form import Field, Flag, choice, number

from .effect_list import EffectList
from .played import Played
from .situation_panel import ROLLS, range_options
from .tray import RollTray

_AGAINST = (("cr", "A CR"), ("opposed", "An opponent"), (None, "Nothing"))
# A defender wins ties, so the attacker's total is the CR. Initiative is only ranked.
_NOT_AGAINST = {"defense": ("opposed",), "initiative": ("cr", "opposed")}


def _defense_note(character: CharacterInPlay, *, with_cr: bool) -> str:
    made = f"Defenses made this round: {character.state.defended} of {character.target.defenses}."
    return f"{made} Enter the attacker's total as the CR." if with_cr else made


class CheckTray(RollTray):
    def __init__(self, session: Played) -> None:
        super().__init__(session, "Roll")
        self.key = next(iter(session.character.rollable))
        usual_cr = session.book.combat.unopposed_cr
        self._way = self.group(
            "Roll",
            Field("against", "Against", choice(_AGAINST), default="cr"),
            Field("cr", "CR", number(1, 999), default=usual_cr, when=lambda way: way["against"] == "cr"),
            Field(
                "opposed", "Opponent's bonus", number(-99, 999), when=lambda way: way["against"] == "opposed"
            ),
            Field("roll", "Advantage", choice(ROLLS)),
            Field("modifier", "Modifier", number(-99, 99)),
            Field("take_ten", "Take 10", Flag, hint="A 10 stands in for the die."),
            Field(
                "on_self", "On myself", Flag, hint="It goes on in your Effects tab, if the check succeeds."
            ),
            Field("pick", "For", choice(), when=lambda way: way.get("on_self")),
            Field("synergy", "Skill Synergy", choice()),
            Field("use", "Limited use", choice()),
            Field(
                "range", "Attacked from", choice(range_options(session.book)), default=checks.Attempt.range
            ),
        )
        self._against = self._way.combo("against")
        self._wanted: str | None = None
        self._against.changed.connect(self._remember)
        self.karma = self.karma_group(
            Field("i_got_this", "I Got This", Flag, hint="Spend a point for Advantage on this roll."),
            Field("so_mote_it_be", "So Mote it Be", Flag, hint="Spend a point to boost this power or skill."),
        )
        self._effects = EffectList(session.book, "Situational effects")
        self._effects.changed.connect(self.refresh)
        self.form.addWidget(self._effects)

    def reset(self) -> None:
        self._way.load(None)
        self._wanted = "cr" if self.unfolded else None

    def needs_a_pick(self) -> bool:
        return bool(self._way.value().get("pick"))

    def choose(self, key: str) -> None:
        self.key = key
        self._against.offer(each for each in _AGAINST if each[0] not in _NOT_AGAINST.get(key, ()))
        self._against.choose(self._wanted)
        self._way.put({"synergy": None, "modifier": 0, "roll": None, "take_ten": False, "on_self": True})
        self._effects.tick()
        self.renew()

    def clear_after_action(self) -> None:
        self.karma.load(None)
        self._way.put({"use": None})

    def follow(self, character: CharacterInPlay) -> None:
        stat, ranks = character.rollable[self.key], character.evaluation.build.ranks
        self.title.setText(f"{stat.name} {stat.signed}")
        always = (str(modifier) for modifier in stat.situational if not modifier.when)
        turn = [_defense_note(character, with_cr=self.unfolded)] if self.key == "defense" else []
        if known := checks.power_of_roll(character, self.key):
            turn = [" · ".join(f"{name} {text}" for name, text in power_results(character.book, known))]
        self.detail.setText("\n".join(filter(None, [stat.formula, *always, *turn])))
        self.detail.setVisible(self.unfolded or self.key == "defense")
        helpers = [
            (skill.id, skill.name)
            for skill in character.book.skills.values()
            if ranks[skill.id] > 0 and self.key != f"skill.{skill.id}" and character.has(f"skill.{skill.id}")
        ]
        uses = [(use.key, f"{use.name} ({use.now})") for use in checks.advantages(character, self.key)]
        self._way.combo("synergy").offer([(None, "None"), *sorted(helpers, key=lambda each: each[1])])
        self._way.combo("use").offer([(None, "None"), *uses])
        switches = character.switches_changing(lambda each: each.roll_of(self.key))
        # A stance is paid for, so it goes on in the Effects tab.
        off = (each for each in switches if not each.on and each.kind != "stance")
        self._effects.offer(off, after=self.karma["so_mote_it_be"])
        power = checks.power_of_roll(character, self.key)
        stance = next((each.stance for each in character.switches if power and each.key == power.key), None)
        self._way.combo("pick").offer({pick: pick.title() for pick in stance.picks} if stance else {})
        self._way.apply_only(
            take_ten=self.key != "defense"
            and checks.can_take_ten(character, checks.Attempt(self.key, switches=self._effects.ticked())),
            on_self=stance,
            pick=stance and stance.picks,
            synergy=helpers and not self.key.startswith(("check.", "initiative", "defense")),
            use=uses,
            range=self.key == "defense" and range_matters(character.target),
        )
        self.karma.apply_only(so_mote_it_be=checks.is_metaphysical(character, self.key))

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        return checks.roll(character, self._attempt(), rolls)

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        attempt = self._attempt()
        chance, bonus = checks.chance(character, attempt), checks.bonus(character, attempt)
        advantage = {1: "Advantage", -1: "Disadvantage"}.get(checks.advantage_of(character, attempt))
        power = checks.power_of_roll(character, self.key)
        cost = essence_cost(character.book, power, attempt.cr) if power else 0
        die = character.book.play.taken_die if attempt.take_ten else f"d{character.book.combat.die}"
        parts = [
            "" if chance is None else f"{percent(float(chance))} to succeed",
            bonus.why_none or f"{die} {bonus.signed}",
            advantage,
            f"CR {casting_cr(character.book, power, attempt.cr)}" if power else "",
            f"{cost} Essence" if cost else "",
        ]
        return " · ".join(filter(None, parts))

    def _remember(self) -> None:
        self._wanted = self._against.value()

    def _attempt(self) -> checks.Attempt:
        values = self._way.value() | self.karma.value()
        del values["against"]
        pick, effects = values.pop("pick", ""), self._effects
        values["on_self"] = SavedStance(pick=pick) if values.get("on_self") else None
        return checks.Attempt(
            self.key, switches=effects.ticked(), stances=effects.settings(), plot=self.session.plot, **values
        )
