"""Arbitrary characters, legal or not, made of the core pack's entries."""

from hypothesis import strategies as st

from tangent_builder.character.model import POOLS, Character
from tangent_builder.rulebook.packs import core_rulebook

BOOK = core_rulebook()


def one_of(table):
    return st.sampled_from(sorted(table))


def scores(table, low, high):
    return st.dictionaries(one_of(table), st.integers(low, high), max_size=5)


@st.composite
def taken(draw, entries):
    entry = draw(st.sampled_from(list(entries)))
    item = {"id": entry.id}
    if entry.choice:
        options = list(BOOK.options(entry.choice)) or ["one", "Two", "<b>三"]
        item["choice"] = draw(st.lists(st.sampled_from(options), max_size=entry.choice.count))
    if levels := getattr(entry, "levels", ()):
        item["bp"] = draw(st.sampled_from(levels)).bp
    return item


@st.composite
def characters(draw):
    picked = {kind: draw(one_of(table)) for kind, table in BOOK.backgrounds.items()}
    lists = {
        "species": BOOK.species_traits.values(),
        "origin": BOOK.origins[picked["origin"]].traits,
        "occupation": (*BOOK.occupations[picked["occupation"]].traits, *BOOK.common_traits.values()),
    }
    traits = [
        {**item, "from": kind}
        for kind, entries in lists.items()
        for item in draw(st.lists(taken(entries), max_size=4))
    ]
    features = draw(st.lists(taken(BOOK.features.values()), max_size=10))
    return Character.model_validate(
        {
            **picked,
            "name": draw(st.text(max_size=20)),
            "abilities": draw(scores(BOOK.abilities, -5, 6)),
            "non_abilities": draw(st.lists(one_of(BOOK.abilities), max_size=1)),
            "key_ability": draw(st.none() | one_of(BOOK.abilities)),
            "picks": {"species": {"abilities": draw(st.lists(one_of(BOOK.abilities), max_size=2))}},
            "checks": draw(scores(BOOK.checks, 0, 4)),
            "vitality": draw(st.integers(0, 8)),
            "skills": {pool: draw(scores(BOOK.skills, 0, 8)) for pool in POOLS},
            "traits": traits,
            "features": features + features[: draw(st.integers(0, 2))],
            "disadvantages": draw(st.lists(taken(BOOK.disadvantages.values()), max_size=3)),
            "second_origin": draw(st.none() | one_of(BOOK.origins)),
            "size": draw(st.none() | one_of(BOOK.sizes)),
            "extra_tech_levels": draw(st.integers(0, 1)),
            "invocations": draw(scores(BOOK.invocations, 0, 11)),
            "augmentations": draw(st.lists(taken(BOOK.augmentations.values()), max_size=5)),
            "items": draw(st.lists(taken(BOOK.items.values()), max_size=5)),
        }
    )
