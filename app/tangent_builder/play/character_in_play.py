"""A character as it stands at the table now."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tangent_builder.combat.fighter.targets import fresh_wounds, target_of
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.combat.resolution.wounds import Life, Limb, Wounds
from tangent_builder.rulebook.schema.basics import BodyPart
from tangent_builder.rulebook.schema.play import Condition
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.rules.stats.movement import PaceSpeed
from tangent_builder.rules.stats.powers import Power, powers
from tangent_builder.rules.stats.specializations import specializations
from tangent_builder.rules.stats.stat import SituationalModifier, Stat
from tangent_builder.text import counted

from .current_stats import ActiveCondition, CurrentStats, switch_key
from .state import FRESH, PlayState, SavedCondition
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


class EffectSwitch(NamedTuple):
    """A situational effect that can be left on. While it is, it is in the totals."""

    key: str
    source: str
    when: str
    situational: tuple[SituationalModifier, ...]
    on: bool


class CharacterInPlay:
    """Never changed: make a new one for each new state. Each part is worked out when first read."""

    def __init__(self, evaluation: Evaluation, state: PlayState = FRESH) -> None:
        self.evaluation, self.state, self.book = evaluation, state, evaluation.book

    def at(self, state: PlayState) -> "CharacterInPlay":
        return CharacterInPlay(self.evaluation, state)

    @cached_property
    def wounds(self) -> Wounds:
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
            return Life.DESTROYED if self.wounds.structure else Life.DEAD
        return self.wounds.life(self.book)

    @property
    def alive(self) -> bool:
        return self.life in (Life.UP, Life.DEATHS_DOOR)

    @cached_property
    def pools(self) -> dict[str, Gauge]:
        """Those that it has of "vitality", "health", "structure", "ap", "essence" and "karma"."""
        wounds, state, full = self.wounds, self.state, self.evaluation.stat
        health = max(wounds.health, 0)
        now = {"structure": health} if wounds.structure else {"vitality": wounds.vitality, "health": health}
        found = {key: Gauge(key, NAMES[key], left, full(key).number) for key, left in now.items()}
        if field := self.target.field:
            found["ap"] = Gauge("ap", "Field AP", field.ap, field.full_ap or 0)
        if self.evaluation.profile.key_ability_options:
            most = full("essence").number
            found["essence"] = Gauge("essence", NAMES["essence"], max(most - state.essence_spent, 0), most)
        karma = full("karma").number
        return found | {"karma": Gauge("karma", NAMES["karma"], karma - state.karma_spent, karma)}

    @cached_property
    def parts(self) -> dict[str, BodyPartState]:
        return {part.id: self._part(part) for part in self.book.body_parts.values()}

    @cached_property
    def conditions(self) -> list[ActiveCondition]:
        """One that no loaded pack defines stays in the state, and does nothing."""
        added = [
            self._suffered(entry, each, index)
            for index, each in enumerate(self.state.conditions)
            if (entry := self.book.conditions.get(each.id))
        ]
        return [*self._from_wounds(), *added]

    @cached_property
    def profile(self) -> CurrentStats:
        return CurrentStats(self.evaluation.profile, self.conditions, self.state.switches)

    def stat(self, key: str) -> Stat:
        return self.profile.stat(key)

    @cached_property
    def current(self) -> Evaluation:
        """The evaluation with today's stats, for showing. Its costs and verdict are still the build's."""
        rested = self.evaluation
        now = copy(rested)
        vars(now).pop("stats", None)
        now.findings, now.ownerships, now.profile = rested.findings, rested.ownerships, self.profile
        now.powers, now.specializations = self.powers, specializations(self.profile)
        return now

    @cached_property
    def powers(self) -> list[Power]:
        return powers(self.profile)

    @cached_property
    def attacks(self) -> list[Attack]:
        return attacks(self.profile)

    @cached_property
    def rollable(self) -> dict[str, Stat]:
        """By key: "check.ID", "initiative", "defense", "perception.KIND", "skill.ID",
        "specialization.SKILL.FIELD" and "power.NAME"."""
        kinds = ("check.", "initiative", "defense", "perception", "skill.")
        fields = specializations(self.profile)
        return {
            **{key: self.stat(key) for key in self.profile.stat_keys() if key.startswith(kinds)},
            **{f"specialization.{each.skill.id}.{each.field}": each.total for each in fields},
            **{f"power.{power.name}": power.check for power in self.powers},
        }

    @cached_property
    def target(self) -> Target:
        """The character on the receiving end, for the calculator and for `harm`."""
        target, state = target_of(self.profile, self.attacks), self.state
        field = target.field and target.field.model_copy(
            update={
                "ap": max(target.field.ap - state.ap_lost, 0),
                "full_ap": target.field.ap,
                "adapted_to": state.adapted_to,
            }
        )
        prone = any(each.entry.prone for each in self.conditions)
        return target.model_copy(update={"field": field, "prone": prone, "defended": state.defended})

    @cached_property
    def paces(self) -> list[PaceSpeed]:
        """Those that the character can still make."""
        return self.profile.paces()

    @cached_property
    def switches(self) -> list[EffectSwitch]:
        """Leaves out what an attack or a blow settles by itself."""
        knacks, off = self.book.fighting.knacks, CurrentStats(self.evaluation.profile, self.conditions, ())
        settled = {s.label for s in off.stacks if s.first.entry.boosts or s.first.ref == knacks.sneak.entry}
        groups: dict[tuple[str, str], list[SituationalModifier]] = {}
        for modifier in (*off.situational(), *off.hastes()):
            resists = modifier.target == "dr" and modifier.when in knacks.resistances
            if modifier.when and not (modifier.source in settled or modifier.when in knacks.needs or resists):
                groups.setdefault((modifier.source, modifier.when), []).append(modifier)
        return [
            EffectSwitch(
                key := switch_key(source, when), source, when, tuple(situational), key in self.state.switches
            )
            for (source, when), situational in groups.items()
        ]

    @cached_property
    def ammunition(self) -> dict[str, Gauge]:
        """By weapon."""
        return {gauge.key: gauge for attack in self.attacks if (gauge := self.magazine(attack))}

    def magazine(self, attack: Attack) -> Gauge | None:
        """All the ways of attacking with one weapon share it."""
        if not (full := attack.weapon.capacity):
            return None
        labels = (owned.label for owned in self.profile.equipped if attack.name.startswith(owned.label))
        name = max(labels, key=len, default=attack.name)
        return Gauge(name, name, max(full - self.state.fired.get(name, 0), 0), full)

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.key: use for use in limited_uses(self.evaluation.build, self.state)}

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
        wounds, state = self.wounds, self.state
        limb = Limb.DESTROYED if part.id in state.ruined else wounds.limb(self.book, part.id)
        in_use = limb is Limb.SOUND or (limb is Limb.DISABLED and part.id not in state.given_out)
        limit = replace(wounds, parts={}).to_disable(self.book, part.id)
        damage = wounds.parts.get(part.id, 0)
        return BodyPartState(part.id, part.name, damage, limb, in_use, part.id in wounds.synthetic, limit)

    def _from_wounds(self) -> Iterator[ActiveCondition]:
        play, entries = self.book.play, self.book.conditions
        if self.life is Life.DEATHS_DOOR:
            yield self._suffered(entries[play.deaths_door], SavedCondition(id=play.deaths_door))
        for part in self.parts.values():
            if part.state is not Limb.SOUND:
                kind = play.disabled if part.state is Limb.DISABLED else play.destroyed
                yield self._suffered(entries[kind], SavedCondition(id=kind, part=part.id))
                if not part.in_use and (worse := play.hurts[self.book.body_parts[part.id].region].gives_out):
                    yield self._suffered(entries[worse], SavedCondition(id=worse, part=part.id))

    def _suffered(self, entry: Condition, each: SavedCondition, index: int | None = None) -> ActiveCondition:
        play, part = self.book.play, self.book.body_parts.get(each.part)
        name = f"{entry.name} ({part.name.lower()})" if part else entry.name
        stage = play.stages[min(each.stage, len(play.stages)) - 1] if each.stage > 1 else ""
        label = ", ".join(filter(None, (name, stage, counted(each.rounds, "round") if each.rounds else "")))
        found = ActiveCondition(entry, name, label, index)
        # A part that is both crippled and disabled is penalized once.
        crippled = part and entry.id == play.crippled and self.parts[part.id].state is Limb.SOUND
        if part and (crippled or entry.id in (play.disabled, play.destroyed)):
            hurt = play.hurts[part.region]
            entry = entry.model_copy(update={"effects": hurt.effects})
            return replace(found, entry=entry, walk_factor=hurt.walk_factor)
        return found
