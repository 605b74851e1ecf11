"""The system's tables, in words for the sheet."""

from tangent_builder.damage_systems.interface import Table

from .charts import CHARTS, Heal, TypeRule, Zone, named

_PROCEDURE = (
    ("Zone", "Name it before rolling, or hit the torso. A bladed target's far limbs have twice the penalty."),
    ("DR", "Comes off each hit. Typed DR counts against its own type."),
    (
        "Saves",
        "CON for the type and for the zone. The DC is the damage dealt, unless the weapon has its own.",
    ),
    ("Subdual", "Costs no HP. Above the CON modifier, it is the DC to stay conscious. Retest each round."),
    ("Stress", "Gain the damage less Wisdom, at least 1. At each new multiple of Wisdom, make a WIS save."),
)


def _type(rule: TypeRule) -> str:
    bands = ", ".join(f"{band.low}-{band.high} {named(band.condition)}" for band in CHARTS.bleed.bands)
    if condition := rule.timed or rule.lasting:
        return f"CON save or {named(condition)}" + (f" for {CHARTS.duration} rounds" if rule.timed else "")
    effects = (
        (rule.bleeds, f"At {' or '.join(CHARTS.bleed.triage)} triage, d100: {bands}"),
        (rule.ignites, "Flammables burn until an action puts them out"),
        (rule.subdual == "declared", "Subdual instead, if declared first"),
        (rule.subdual == "too", "Subdual as well"),
        (rule.stress, "Stress instead of HP"),
    )
    return next((text for holds, text in effects if holds), "None")


def _zone(zone: Zone) -> str:
    if zone.critical:
        return f"A critical. With a natural 20, {CHARTS.natural_20_dice} x the dice."
    if not zone.effect:
        return "None"
    both = f" Both: {zone.both}." if zone.both else ""
    return f"Failed CON save: {zone.effect}, for {CHARTS.duration} rounds.{both}"


def _heal(heal: Heal | None) -> str:
    return heal.dice + (" + WIS" if heal.wisdom else "") if heal else "Medical help"


def tables() -> tuple[Table, ...]:
    kinds: dict[str, list[str]] = {}
    for kind, rule in CHARTS.types.items():
        kinds.setdefault(_type(rule), []).append(kind)
    zones = [(name.capitalize(), str(zone.penalty), _zone(zone)) for name, zone in CHARTS.zones.items()]
    stress = [
        (f"{multiple} x Wisdom", str(row.dc), row.condition, _heal(row.short), _heal(row.long))
        for multiple, row in enumerate(CHARTS.stress, 1)
    ]
    return (
        Table("Taking a hit", ("Step", "Rule"), _PROCEDURE),
        Table(
            "Damage types",
            ("Type", "Effect"),
            [(", ".join(kinds[text]).capitalize(), text) for text in kinds],
        ),
        Table("Zones", ("Zone", "To hit", "Effect"), zones),
        Table("Stress", ("Stress", "DC", "Condition", "Short rest", "Long rest"), stress),
    )
