"""Action's tables: the tree of damage types, the kinds of creature and the Body roll."""

from functools import cache
from typing import Literal

from tangent_builder.bundled import RESOURCES
from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.rulebook.schema.weapons import DamageType

from .scenario import Kind, TypeName

Attribute = Literal["toughness", "body", "reflexes", "mind"]


class Branch(ScenarioPart):
    parent: TypeName | None = None
    soak: Attribute | None = None
    """None where it is the parent's."""
    aliases: tuple[TypeName, ...] = ()
    note: str = ""


class Creature(ScenarioPart):
    name: str
    immune: tuple[TypeName, ...]


class Band(ScenarioPart):
    up_to: int | None
    change: int | None
    """In Infection Hits. None is a cure."""
    result: str


class Lore(ScenarioPart):
    types: dict[TypeName, Branch]
    kinds: dict[Kind, Creature]
    much_lighter: int
    neurotoxin_hits: int
    setback_outcome: int
    body_roll: tuple[Band, ...]
    from_tangent: dict[DamageType, TypeName]

    def proper(self, name: TypeName) -> TypeName:
        """The type that an alias stands for."""
        return next(key for key, branch in self.types.items() if name in (key, *branch.aliases))

    def lineage(self, name: TypeName) -> tuple[TypeName, ...]:
        """The type, then those that it is a subtype of."""
        name = self.proper(name)
        parent = self.types[name].parent
        return (name, *self.lineage(parent)) if parent else (name,)

    def soak(self, name: TypeName) -> Attribute:
        return next(soak for each in self.lineage(name) if (soak := self.types[each].soak))

    def band(self, outcome: int) -> Band:
        return next(band for band in self.body_roll if band.up_to is None or outcome <= band.up_to)


@cache
def lore() -> Lore:
    return Lore.model_validate_json((RESOURCES / "systems" / "action.json").read_bytes())


def titled(name: str) -> str:
    return name.replace("-", " ").title()
