"""The numbers of a power, for its card and its row."""

from tangent_builder.reports.describe_powers import NOT_GIVEN, power_figures, power_words
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.preview import Change
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.ui.shared.details import Details

_CHIPS = {"Damage": "{}", "Healing": "Heals {}", "Range": "{}", "Save CR": "Save {}", "Duration": "{}"}


def numbers_line(book: Rulebook, power: Power) -> str:
    return " · ".join(f"{name} {text}" for name, text in power_figures(book, power).items())


def chips_of(book: Rulebook, power: Power) -> tuple[str, ...]:
    figures = power_figures(book, power)
    if power.invocation and not power.invocation.save:
        figures.pop("Save CR", None)
    given = (name for name in _CHIPS if figures.get(name, NOT_GIVEN) != NOT_GIVEN)
    return tuple(_CHIPS[name].format(figures[name]) for name in given)


def add_card(details: Details, profile: Profile, power: Power) -> None:
    details.tiles(list(power_figures(profile.book, power).items()))
    details.labelled(power_words(profile, power))


def changes(profile: Profile, before: Power, after: Power) -> list[Change]:
    old, new = (
        power_figures(profile.book, each) | dict(power_words(profile, each)) for each in (before, after)
    )
    return [
        Change(name, name, old.get(name, "—"), text) for name, text in new.items() if old.get(name) != text
    ]
