"""A character with its fight state: the one source of its numbers for Play, Combat and the sheet."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from tangent_builder.combat.fighter.fighter import Fighter
from tangent_builder.combat.fighter.targets import fresh_wounds, target_of
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.combat.resolution.wounds import Life, Limb, Wounds
from tangent_builder.rulebook.schema.basics import BodyPart
from tangent_builder.rulebook.schema.play import Condition
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.rules.stats.attacks.off_hand import can_pair
from tangent_builder.rules.stats.effects.active import ActiveCondition, ActiveEffects, StanceSetting
from tangent_builder.rules.stats.effects.applied import EVERY_SKILL
from tangent_builder.rules.stats.effects.stances import HeldStance, temporary_left
from tangent_builder.rules.stats.effects.switches import EffectSwitch, effect_switches
from tangent_builder.rules.stats.meta import has_essence
from tangent_builder.rules.stats.movement import PaceSpeed
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import counted, joined, numbered

from .maximums import following_maximums
from .state import FRESH, PlayState, SavedCondition, SavedField, SavedStance
from .supplies import Gauge, Use, limited_uses


class BodyPartState(NamedTuple):
    id: str
    name: str
    damage: int
    state: Limb
    in_use: bool
    synthetic: bool
    disabled_at: int | None
    """None for a part that cannot be disabled."""
    crippled: bool = False

    @property
    def sound(self) -> bool:
        return self.state is Limb.SOUND and not self.crippled

    @property
    def label(self) -> str:
        """Such as "Sound", "Crippled" or "Disabled, in use"."""
        if self.state is Limb.SOUND:
            return "Crippled" if self.crippled else self.state.value
        return self.state.value + (", in use" if self.in_use else "")


class CharacterInPlay:
    """Never changed: make a new one for each new state. Each part is worked out when first read."""

    def __init__(
        self, evaluation: Evaluation, state: PlayState = FRESH, numbers: Mapping[str, Any] | None = None
    ) -> None:
        """`numbers` replace those of `target`, by its keys, as a GM may say. Its `defended` adds."""
        self.evaluation, self.book = evaluation, evaluation.book
        self.state = following_maximums(state, evaluation.profile)
        self._numbers = numbers or {}
        self._attack_switches: dict[str, list[EffectSwitch]] = {}

    def at(self, state: PlayState) -> "CharacterInPlay":
        return CharacterInPlay(self.evaluation, state, self._numbers)

    def with_numbers(self, numbers: Mapping[str, Any]) -> "CharacterInPlay":
        return CharacterInPlay(self.evaluation, self.state, numbers) if numbers or self._numbers else self

    def switched(
        self, keys: Collection[str], stances: Mapping[str, SavedStance] | None = None
    ) -> "CharacterInPlay":
        """With these switches on as well, and stances set so, at no cost. As for one roll, or to try them."""
        if not (keys or stances):
            return self
        state = self.state
        return self.at(
            state.changed(switches=(*state.switches, *keys), stances={**state.stances, **(stances or {})})
        )

    @cached_property
    def wounds(self) -> Wounds:
        temporary = sum(self.temporary_pools.values())
        return replace(self._body, temporary=temporary) if temporary else self._body

    @cached_property
    def temporary_pools(self) -> dict[str, int]:
        """What is left of each, by the key of its stance."""
        profile = self.profile
        return {each.key: temporary_left(profile, each) for each in profile.stances if each.rule.temporary}

    @cached_property
    def _body(self) -> Wounds:
        """Without temporary points, which depend on the conditions that follow from this."""
        full, state = fresh_wounds(self.evaluation.profile), self.state
        # Vitality that the build no longer has is forgotten, but Structure holds both losses.
        return replace(
            full,
            health=full.health - state.health_lost - (state.vitality_lost if full.structure else 0),
            vitality=max(full.vitality - state.vitality_lost, 0),
            parts={part: damage for part, damage in state.parts.items() if part in self.book.body_parts},
            synthetic=full.synthetic | set(state.synthetic),
        )

    @property
    def life(self) -> Life:
        if self.state.dead:
            return Life.DESTROYED if self._body.structure else Life.DEAD
        return self._body.life(self.book)

    @property
    def alive(self) -> bool:
        return self.life in (Life.UP, Life.DEATHS_DOOR)

    @cached_property
    def pools(self) -> dict[str, Gauge]:
        """Any of "vitality", "health", "structure", "temporary", "ap", "essence" and "karma"."""
        wounds, state, full = self.wounds, self.state, self.evaluation.stat
        health = max(wounds.health, 0)
        now = {"structure": health} if wounds.structure else {"vitality": wounds.vitality, "health": health}
        found = {
            key: Gauge(key, NAMES[key], left, full(key).number) for key, left in now.items() if self.has(key)
        }
        if most := wounds.temporary:
            found["temporary"] = Gauge("temporary", "Temporary", most, most)
        if field := self.target.field:
            found["ap"] = Gauge("ap", "Field AP", field.ap, field.full_ap or 0)
        if has_essence(self.evaluation.profile):
            most = full("essence").number
            found["essence"] = Gauge("essence", NAMES["essence"], max(most - state.essence_spent, 0), most)
        karma = full("karma").number
        if self.has("karma"):
            found["karma"] = Gauge("karma", NAMES["karma"], karma - state.karma_spent, karma)
        return found

    def has(self, key: str) -> bool:
        """Whether one of its kind has this stat. A companion has no Karma, for one."""
        makeup = self.evaluation.rules.makeup
        return not makeup or makeup.shows(key)

    @property
    def is_vehicle(self) -> bool:
        return self.evaluation.rules.is_vehicle

    @property
    def can_act(self) -> bool:
        return self.alive and not any(each.entry.stops_actions for each in self.profile.conditions)

    @cached_property
    def parts(self) -> dict[str, BodyPartState]:
        return {part.id: self._part(part) for part in self.book.body_parts.values() if not self.is_vehicle}

    @cached_property
    def conditions(self) -> list[ActiveCondition]:
        """One that no loaded pack defines stays in the state, and does nothing."""
        added = [
            self._active(entry, each, index)
            for index, each in enumerate(self.state.conditions)
            if (entry := self.book.conditions.get(each.id))
        ]
        return [*self._from_wounds(), *added]

    @cached_property
    def profile(self) -> Profile:
        state = self.state
        settings = {
            key: StanceSetting(each.points, each.pick, each.boosted, each.pool)
            for key, each in state.stances.items()
        }
        active = ActiveEffects(
            tuple(self.conditions), frozenset(state.switches), settings, frozenset(state.out_of_order)
        )
        return self.evaluation.profile.under(active)

    def stat(self, key: str) -> Stat:
        return self.profile.stat(key)

    @cached_property
    def current(self) -> Evaluation:
        """The evaluation with today's stats, for showing. Its costs and verdict are still the build's."""
        return self.evaluation.under(self.profile)

    @property
    def powers(self) -> list[Power]:
        return self.current.powers

    @property
    def attacks(self) -> list[Attack]:
        return self.current.attacks

    def attack(self, key: str) -> Attack | None:
        return next((attack for attack in self.attacks if attack.key == key), None) or self.fighter.attack(
            key
        )

    @cached_property
    def fighter(self) -> Fighter:
        """With untrained kicks and the like among its attacks."""
        ways = tuple(each for each in attacks(self.profile, whole_body=True) if each.actions and each.dice)
        off_hands = [way for way in ways if way.off_hand]
        return Fighter(
            name=self.evaluation.character.title,
            attacks=ways,
            pairs={
                way.key: tuple(other.key for other in off_hands if can_pair(self.profile, way, other))
                for way in (ways if off_hands else ())
            },
            initiative=self.stat("initiative").number,
            target=self.target,
            wounds=self.wounds,
            can_act=self.can_act,
        )

    @cached_property
    def rollable(self) -> dict[str, Stat]:
        """By key: "check.ID", "initiative", "defense", "perception.KIND", "skill.ID",
        "specialization.SKILL.FIELD" and "power.KEY"."""
        kinds = ("check.", "initiative", "defense", "perception", "skill.")
        fields = self.current.specializations
        return {
            **{key: self.stat(key) for key in self.profile.stat_keys() if key.startswith(kinds)},
            **{f"specialization.{each.skill.id}.{each.field}": each.total for each in fields},
            **{f"power.{power.key}": power.check for power in self.powers},
        }

    def roll_of(self, key: str) -> Stat | None:
        """One of `rollable`, without working out the rest."""
        return self.rollable.get(key) if key.startswith(("power.", "specialization.")) else self.stat(key)

    @cached_property
    def target(self) -> Target:
        """The character on the receiving end."""
        target = target_of(self.profile, self.attacks).model_copy(update=self._numbers)
        changes: dict[str, object] = {"defended": target.defended + self.state.defended}
        if field := target.field:
            saved = self.state.fields.get(self.field_key, SavedField())
            changes["field"] = field.model_copy(
                update={
                    "ap": max(field.ap - saved.ap_lost, 0),
                    "full_ap": field.ap,
                    "adapted_to": saved.adapted_to,
                }
            )
        if not self.alive or any(each.entry.defense == "none" for each in self.profile.conditions):
            changes |= {"defense": None, "parry": None, "defenses": 0}
        return target.model_copy(update=changes)

    @property
    def field_key(self) -> str:
        """That of the force field that is on, or of one that `numbers` give."""
        return owned.key if (owned := active_field(self.profile)) else "field"

    @cached_property
    def paces(self) -> list[PaceSpeed]:
        """Those that the character can still make."""
        return self.profile.paces()

    @cached_property
    def switches(self) -> list[EffectSwitch]:
        return effect_switches(self.profile)

    def switches_changing(self, read: Callable[["CharacterInPlay"], object]) -> list[EffectSwitch]:
        """Those, on or off, that make a difference to what is read.

        A pace's penalty is not among them, nor a bonus for some task until it is on.
        """

        def flipped(switch: EffectSwitch) -> Iterator[CharacterInPlay]:
            """A stance that is off is tried with each of its picks."""
            if switch.on or not (switch.stance and switch.stance.picks):
                yield self.at(self.state.changed(switches=tuple({*self.state.switches} ^ {switch.key})))
                return
            for pick in switch.stance.picks:
                yield self.switched([switch.key], {switch.key: SavedStance(pick=pick)})

        now = read(self)
        asked = (
            each for each in self.switches if each.kind != "pace" and (each.on or not _is_for_tasks(each))
        )
        return [each for each in asked if any(read(other) != now for other in flipped(each))]

    def attack_switches(self, key: str) -> list[EffectSwitch]:
        if key not in self._attack_switches:
            cast = (attack := self.attack(key)) and attack.power
            self._attack_switches[key] = [
                each
                for each in self.switches_changing(lambda each: each.attack(key))
                # It would only take a power's further actions away.
                if each.on or not (cast and each.stance and each.stance.rule.one_action)
            ]
        return self._attack_switches[key]

    @cached_property
    def guard_switches(self) -> list[EffectSwitch]:
        """Those that bear on being attacked."""
        return self.switches_changing(lambda each: (each.target, each.wounds))

    @cached_property
    def ammunition(self) -> dict[str, Gauge]:
        """By the key of the magazine."""
        magazines = (attack.magazine for attack in self.attacks if attack.magazine)
        return {
            key: Gauge(key, name, max(full - self.state.fired.get(key, 0), 0), full)
            for key, name, full in magazines
        }

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.key: use for use in limited_uses(self.evaluation.profile, self.state)}

    @property
    def ailments(self) -> list[str]:
        """Words for whatever sets it apart from the rested character in a fight."""
        pools = (each for key, each in self.pools.items() if key in ("vitality", "health", "structure", "ap"))
        return [
            *([] if self.alive else [self.life.value]),
            *(each.label for each in self.conditions),
            *(f"{name} out of order" for name in self.out_of_order.values()),
            *(f"{each.name} {each.now} of {each.full}" for each in pools if each.now < each.full),
        ]

    @property
    def out_of_order(self) -> dict[str, str]:
        """The name of each thing that has failed or is used up, by its key. A shield is only down."""
        out = {*self.state.out_of_order} - self.shields.keys()
        return {stack.key: stack.label for stack in self.evaluation.profile.stacks if stack.key in out}

    @cached_property
    def shields(self) -> dict[str, str]:
        """The name of each of a vehicle's, by its key. `field_key` is the one that is up."""
        fitted = self.evaluation.profile.equipped if self.is_vehicle else ()
        return numbered({owned.key: owned.label for owned in fitted if owned.item.field})

    @property
    def shields_down(self) -> tuple[str, ...]:
        return tuple(key for key in self.state.out_of_order if key in self.shields)

    @property
    def stance_labels(self) -> dict[str, str]:
        """By key, each stance that is on, with how it is set and what is left of it."""
        found = {}
        for each in self.profile.stances:
            rounds, pool = (
                self.state.stances.get(each.key, SavedStance()).rounds,
                self.temporary_pools.get(each.key),
            )
            found[each.key] = joined(
                stance_name(each),
                pool is not None and f"{pool} temporary",
                rounds and counted(rounds, "round"),
            )
        return found

    @property
    def light_rests_left(self) -> int:
        return max(self.book.play.light_rests - self.state.light_rests, 0)

    @property
    def sleepless(self) -> bool:
        """A light rest does the work of a full one."""
        kind = self.evaluation.build.species
        refs = {f"species.{kind.id}", f"type.{kind.type}", f"lineage.{kind.lineage}"} if kind else set()
        return not refs.isdisjoint(self.book.play.sleepless)

    @property
    def repaid(self) -> int:
        return sum(award.revival for award in self.evaluation.record.awards)

    @property
    def owed(self) -> int:
        """Award Points, for revivals (P4). Only the awards pay, so one that is removed has paid nothing."""
        return max(self.state.owed - self.repaid, 0)

    def _part(self, part: BodyPart) -> BodyPartState:
        wounds, state = self._body, self.state
        limb = Limb.DESTROYED if part.id in state.ruined else wounds.limb(self.book, part.id)
        in_use = limb is Limb.SOUND or (limb is Limb.DISABLED and part.id not in state.given_out)
        limit = replace(wounds, parts={}).to_disable(self.book, part.id)
        damage = wounds.parts.get(part.id, 0)
        crippled = any(
            (each.id, each.part) == (self.book.play.crippled, part.id) for each in state.conditions
        )
        return BodyPartState(
            part.id, part.name, damage, limb, in_use, part.id in wounds.synthetic, limit, crippled
        )

    def _from_wounds(self) -> Iterator[ActiveCondition]:
        play, entries = self.book.play, self.book.conditions
        if self.life is Life.DEATHS_DOOR:
            yield self._active(entries[play.deaths_door], SavedCondition(id=play.deaths_door))
        for part in self.parts.values():
            if part.state is not Limb.SOUND:
                kind = play.disabled if part.state is Limb.DISABLED else play.destroyed
                yield self._active(entries[kind], SavedCondition(id=kind, part=part.id))
                if not part.in_use and (worse := play.hurts[self.book.body_parts[part.id].region].gives_out):
                    yield self._active(entries[worse], SavedCondition(id=worse, part=part.id))

    def _active(self, entry: Condition, each: SavedCondition, index: int | None = None) -> ActiveCondition:
        play, part = self.book.play, self.book.body_parts.get(each.part)
        name = f"{entry.name} ({part.name.lower()})" if part else entry.name
        stage = play.stages[min(each.stage, len(play.stages)) - 1] if each.stage > 1 else ""
        if each.amount and entry.damage:
            name = f"{name} {each.amount}"
            entry = entry.model_copy(
                update={"damage": entry.damage.model_copy(update={"dice": str(each.amount)})}
            )
        label = ", ".join(filter(None, (name, stage, counted(each.rounds, "round") if each.rounds else "")))
        found = ActiveCondition(
            "/".join(filter(None, (f"condition.{entry.id}", each.part))), entry, name, label, index
        )
        # A part that is both crippled and disabled is penalized once.
        crippled = part and entry.id == play.crippled and self._part(part).state is Limb.SOUND
        if part and (crippled or entry.id in (play.disabled, play.destroyed)):
            hurt = play.hurts[part.region]
            entry = entry.model_copy(update={"effects": hurt.effects})
            return replace(found, entry=entry, walk_factor=hurt.walk_factor)
        return found


def stance_name(stance: HeldStance) -> str:
    """With how it is set, such as "Power Attack 4"."""
    return " ".join(
        filter(None, (stance.name, stance.pick, str(stance.points) if stance.rule.points else ""))
    )


def _is_for_tasks(switch: EffectSwitch) -> bool:
    """A bonus to any skill for some task, which a fight is not."""
    return (
        switch.kind == "effect"
        and bool(switch.modifiers)
        and all(
            each.target == EVERY_SKILL and each.add >= 0 and each.roll != "disadvantage"
            for each in switch.modifiers
        )
    )
