"""Action behind the interface that all borrowed systems share."""

from collections.abc import Sequence

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.amounts import checked
from tangent_builder.damage_systems.interface import Blow, Chances, Mapped, Step, Table

from .hit import hit, hit_odds
from .infection import BEDRIDDEN, OVERCOME, body_roll, cure_ailment, heal_wounds
from .lore import lore, titled
from .reading import SETBACK
from .scenario import ActionScenario

_UNARMORED = ("body", "reflexes", "mind")


class Action:
    id = "action"
    name = "Action"
    summary = "A tree of damage types, each soaked by an attribute, and infections that run for days."
    unit = "Hits"
    scenario = ActionScenario

    def odds(self, scenario: ActionScenario) -> Chances:
        return hit_odds(scenario)

    def steps(self) -> Sequence[Step[ActionScenario]]:
        return (
            Step("Hit", hit),
            Step("Fight the infection", body_roll),
            Step("Cure Ailment", cure_ailment),
            Step("Heal Wounds", heal_wounds),
        )

    def state(self, scenario: ActionScenario) -> Sequence[AccountLine]:
        target, infection = scenario.target, scenario.infection
        allowed = f"of {target.role_hits} that its role allows" if target.role_hits else "in all"
        lines = [AccountLine("Hits taken", allowed, target.hits + target.infection_hits)]
        if target.is_infected:
            text = f"no normal healing, and a Body roll every {infection.every}"
            lines.append(AccountLine("Infection Hits", text, target.infection_hits))
            if infection.vector:
                lines.append(AccountLine("Infection Vector", "its effective Know", target.body))
        if target.is_out_of_hits:
            lines.append(
                AccountLine(BEDRIDDEN if target.is_bedridden else "Out of Hits", "it has no Hits left")
            )
        if target.is_overcome:
            lines.append(AccountLine(SETBACK, OVERCOME))
        return lines

    def from_blow(self, blow: Blow) -> tuple[ActionScenario, Sequence[Mapped]]:
        bare = max(blow.toughness, 0)
        attack = {"damage": blow.dice, "type": lore().from_tangent[blow.type]}
        target = {
            "toughness": max(blow.armor + blow.toughness, 0),
            "armor_tech_level": 0 if blow.armor else None,
            **dict.fromkeys(_UNARMORED, bare),
        }
        unarmored = "Tangent's Toughness, without the armor"
        return checked(ActionScenario, attack, target), (
            Mapped(("attack", "damage"), "The blow's damage. Action has no penetration"),
            Mapped(("attack", "type"), f"The nearest type to {blow.type}"),
            Mapped(("attack", "tech_level"), "Assumed. It matters only to Impact"),
            Mapped(("target", "toughness"), "Tangent's Toughness plus the armor's DR"),
            *(Mapped(("target", attribute), unarmored) for attribute in _UNARMORED),
            Mapped(("target", "armor_tech_level"), "Any armor is assumed to match the attack's"),
            Mapped(("stand_ins", "damage_per_hit"), "Assumed: the source does not say what makes a Hit"),
        )

    def tables(self) -> Sequence[Table]:
        return _procedure(), _types(), _kinds(), _body_roll()


def _procedure() -> Table:
    tables = lore()
    rows = (
        ("Type", "What holds for a type holds for its subtypes. With no type, damage is Blunt."),
        ("Collision", f"Concussion turns Blunt if the other Body is lower by {tables.much_lighter} or more."),
        ("Soak", "Unless the target is immune, apply vulnerabilities, resistances and the soak attribute."),
        ("Neurotoxin", f"An Outcome of {tables.setback_outcome} or more brings a {SETBACK}."),
        ("Infection", f"Out of Hits is bed-ridden. Infection Hits equal to Body bring a {SETBACK}."),
        ("Cure Ailment", "Infection Hits become regular Hits."),
        ("Heal Wounds", "Hits go, and the Infection stays."),
    )
    return Table("Taking a hit", ("Step", "What to do"), rows)


def _types() -> Table:
    tables = lore()
    rows = [
        (
            titled(name) + "".join(f" ({titled(alias)})" for alias in branch.aliases),
            titled(branch.parent or ""),
            titled(tables.soak(name)),
            branch.note,
        )
        for name, branch in tables.types.items()
    ]
    return Table("Damage types", ("Type", "Subtype of", "Soaked by", "Notes"), rows)


def _kinds() -> Table:
    rows = [(kind.name, ", ".join(map(titled, kind.immune))) for kind in lore().kinds.values() if kind.immune]
    return Table("Immunities", ("Target", "Immune to"), rows)


def _body_roll() -> Table:
    rows, lowest = [], None
    for band in lore().body_roll:
        if band.up_to is None:
            rows.append((f"{lowest} or more", band.result))
        else:
            span = f"{band.up_to} or less" if lowest is None else f"{lowest} to {band.up_to}"
            ends = "; cured if none is left" if band.change and band.change < 0 else ""
            rows.append((span, band.result + ends))
            lowest = band.up_to + 1
    return Table("Each morning: Body roll against Infection Hits", ("Outcome", "Result"), rows)
