"""Owners of companions and vehicles."""

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.companions import ready_companion
from tangent_builder.rules import evaluate
from tests.support import plain

HOUND = {"form": "predator", "function": "guardian"}
FENRIS = {
    "chassis": "biological",
    "abilities": {"strength": 2, "agility": 1},
    "skills": dict.fromkeys(("unarmed", "survival", "alertness", "athletics", "stealth"), 5),
    "features": [{"id": "natural-weapons"}, {"id": "scent"}, {"id": "runner"}],
    "parts": [{"id": "trip-attack"}],
}
MULE = {
    "size": "huge",
    "frame": "platform",
    "tech_level": 3,
    "drives": ["standard-wheels"],
    "armor": ["ceramic-composite"],
    "modules": ["cargo-bay"],
}
FIGHTER = {
    "size": "large",
    "frame": "winged",
    "drives": ["vectored-thrust"],
    "armor": ["industrial-steel-plate"],
    "weapons": ["pulse-laser-battery", "anti-tank-guided-missile"],
    "modules": ["targeting-computer-basic"],
}


def ranks(*names):
    return [{"id": "companion", "choice": name} for name in names]


def handler(build, count=1, **keys):
    """The owner of Rex, with so many ranks of Companion."""
    keys = {"abilities": {"charisma": 1}, "features": ranks(*["Rex"] * count)} | keys
    return plain(companions=[{"name": "Rex", "build": build}], **keys)


def ace(design, **keys):
    """Agility +3, Piloting 6, Heavy Energy 4 and Heavy Weapons 2."""
    skills = {"bp": {"piloting": 6, "heavy-energy": 4, "heavy-weapons": 2}}
    keys = {"abilities": {"agility": 3}, "skills": skills} | keys
    return plain(companions=[{"name": "Mule", "kind": "vehicle", "design": design}], **keys)


def only(owner, campaign=None):
    (found,) = evaluate(owner, campaign).companions
    return found


def numbers(companion, *keys):
    return tuple(companion.evaluation.stat(key).value for key in keys)


def faults(companion):
    """Each one's code, and its place inside the build or design."""
    found = (each for each in companion.findings if each.severity != "note")
    return sorted((str(each.code), ".".join(map(str, each.place[3:]))) for each in found)


def rigger():
    """The owner of two Picket Drones, neither of which has been named."""
    drone = ready_companion(core_campaign().book.ready_made["picket-drone"])
    return plain(name="Rigger").model_copy(update={"companions": (drone, drone)})
