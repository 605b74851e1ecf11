"""A power's card: each of its numbers, worked out for one caster."""

from collections.abc import Container

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.powers import power_attack
from tangent_builder.rules.stats.effects.extras import power_results
from tangent_builder.rules.stats.powers.power import Power, casting_cr, essence_cost
from tangent_builder.rules.stats.profile import Profile

from .describe import Fact
from .describe_devices import amount_kind, device_facts

NOT_GIVEN = "GM's call"
_SOURCES = ("Skill", "Composite of")
_TIMES = {"action": "Standard", "full-round": "Full round", "longer": "Over a round"}


def save_figure(power: Power) -> str:
    """Empty where nobody rolls against it. For a power that the book only sketches, the GM may want one."""
    entry = power.invocation
    is_unopposed = entry and (entry.range or entry.damage) and not (entry.save or entry.resistance)
    return "" if is_unopposed else str(power.save_cr or "")


def power_figures(book: Rulebook, power: Power) -> dict[str, str]:
    """The short ones. CR and Essence are those of a fight."""
    entry = power.invocation
    is_aimed = entry and entry.damage and not (entry.save or entry.resistance)
    found = {
        "Check": power.check.signed,
        "CR in a fight": str(casting_cr(book, power)),
        "Essence": str(essence_cost(book, power)),
        "Stage": str(power.stage),
        "Save CR": save_figure(power),
        "Aim": power.aim.signed if is_aimed else "",
        "Damage": power.damage,
        "Healing": power.healing,
    }
    if entry:
        results = dict(power_results(book, power))
        reach = next((each.text for each in power.measures if each.of == "range"), entry.range)
        found |= {
            "Time": _capital(entry.time) or _TIMES[entry.takes],
            "Range": _capital(reach) or NOT_GIVEN,
            "Duration": _capital(results.get("Duration", entry.duration)) or NOT_GIVEN,
        }
    return {name: text for name, text in found.items() if text}


def power_words(profile: Profile, power: Power) -> list[Fact]:
    """What its figures leave unsaid."""
    if not (entry := power.invocation):
        return []
    book, attack = profile.book, power_attack(profile, power)
    rolled = attack.damage_text if attack and attack.actions and attack.dice else power.damage
    said = {"Duration", *(each.label for each in power.measures if each.of == "range")}
    found = [
        ("Damage type", _capital(amount_kind(entry.damage)) if entry.damage else ""),
        ("As an attack", "" if rolled == power.damage else f"{rolled} damage"),
        ("Area", "" if any(each.of == "area" for each in power.measures) else _capital(entry.area)),
        *(fact for fact in power_results(book, power) if fact[0] not in said),
        ("Resisted by", "; ".join(entry.resistance)),
        ("Similar to", book.invocations[entry.similar_to].name if entry.similar_to else ""),
    ]
    return [fact for fact in found if fact[1]]


def power_facts(profile: Profile, power: Power, but: Container[str] = ()) -> list[Fact]:
    """Its figures and words as one list, for a sheet. `but` names those that are shown apart."""
    book, entry = profile.book, power.invocation
    figures, words = power_figures(book, power), dict(power_words(profile, power))
    if kind := words.pop("Damage type", ""):
        figures["Damage"] = f"{power.damage} {kind[:1].lower()}{kind[1:]}"
    printed = dict(device_facts(book, entry)) if entry else {}
    if printed.get("Time"):
        figures["Time"] = printed["Time"]  # It says too whether it is minor, or at will.
    if printed.get("CR") != figures["CR in a fight"]:
        words["Own CR"] = printed.get("CR", "")
    source = {"Kind": "Special ability"} if power.special else {key: printed.get(key, "") for key in _SOURCES}
    found = (figures | words | source).items()
    return [(label, text) for label, text in found if text and label not in but]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
