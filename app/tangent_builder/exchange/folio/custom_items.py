"""The numbers of an item that the rules lack. A field is taken only if the whole of it is understood."""

import re
from typing import Any, get_args

from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rulebook.schema.weapons import DICE_PATTERN, DamageType

from .dialect import dialect
from .draft import FolioDraft
from .names import Names, stem, words
from .places import regions_named
from .source import Source
from .wording import as_text, quote

_DICE = re.compile(r"\b\d{0,3}d\d{1,3}(\s{0,3}[+-]\s{0,3}\d{1,4})?(?![\w+-])", re.ASCII | re.IGNORECASE)
_FEET = re.compile(r"(\d{1,4}) ?(?:ft\.?|feet|')?", re.ASCII | re.IGNORECASE)
_DR = re.compile(r"(?:DR ?)?(\d{1,4})(?: ?DR)?", re.ASCII | re.IGNORECASE)


def custom_item(entry: Source, kind: ItemKind, draft: FolioDraft) -> dict[str, Any]:
    made: dict[str, Any] = {"kind": kind}
    if level := _figure(entry, "tl", re.compile("([0-5])")):
        made["tech_level"] = level
    if kind == "armor":
        made["dr"] = _figure(entry, "resistance", _DR) or _figure(entry, "armor", _DR)
        if covers := regions_named(entry.left.get("location"), draft.book):
            entry.take("location")
            made["covers"] = covers
    elif kind == "weapon":
        made |= _weapon(entry, draft)
    return made


def _figure(entry: Source, key: str, pattern: re.Pattern[str]) -> int:
    if not (found := pattern.fullmatch(as_text(entry.left.get(key, "")).strip())):
        return 0
    entry.take(key)
    return int(found[1])


def _weapon(entry: Source, draft: FolioDraft) -> dict[str, Any]:
    def said(*keys: str) -> list[str]:
        return [word for key in keys for word in words(as_text(entry.left.get(key, "")))]

    made = dict[str, Any](range=_figure(entry, "range", _FEET))
    made["penetration"] = _figure(entry, "ap", re.compile(r"([0-9]{1,4})"))
    skills = dialect().weapons
    named = Names(draft.book.skills[key] for key in skills).exact(as_text(entry.left.get("skill", "")))
    hints = [*map(stem, said("skill", "classification", "type", "effect", "damage"))]
    in_name = [*map(stem, words(entry.label))]
    shoots = made["range"] or not dialect().gun_words.isdisjoint((*hints, *in_name))
    # A laser pistol is an energy weapon, and a laser sword is not.
    hints += in_name if shoots else ()
    hinted = next((skill for word in hints for skill in skills if word in skills[skill].words), None)
    skill = named.id if named else hinted or ("ballistic" if shoots else "melee")
    if named:
        entry.take("skill")
    types = (word for word in said("type", "damage", "effect") if word in get_args(DamageType))
    made |= {"skill": skill, "weapon_kind": skills[skill].kind, "type": next(types, skills[skill].type)}
    modes = map(words, as_text(entry.left.get("modes", "")).split(","))
    made["autofire"] = any({"auto", "automatic", "burst"} & {*mode} and "semi" not in mode for mode in modes)
    for key in ("damage", "effect"):
        text = as_text(entry.left.get(key, ""))
        if (dice := _DICE.search(text)) and re.fullmatch(DICE_PATTERN, dice[0]):
            made["dice"] = "".join(dice[0].split())
            if text.replace(dice[0], "", 1).strip().casefold() in ("", made["type"]):
                entry.take(key)
            break
    if said("type") in ([made["type"]], [skill]):
        entry.take("type")
    return made


def in_words(name: str, custom: dict[str, Any]) -> str:
    if custom["kind"] == "weapon":
        skill = custom["skill"].replace("-", " ").title()
        reach = ", no range" * (custom["weapon_kind"] != "melee" and not custom["range"])
        return f"{quote(name)} ({skill}, {custom.get('dice', 'no dice,')} {custom['type']}{reach})"
    if custom["kind"] == "armor":
        return f"{quote(name)} (DR {custom['dr']}: {', '.join(custom.get('covers', ['torso']))})"
    return quote(name)
