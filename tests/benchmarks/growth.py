"""A rule pack, and a character, of ten times the size."""

import json
import shutil
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character import edits
from tangent_builder.exchange.samples import ready_made
from tangent_builder.planning.offers import feature_offers
from tangent_builder.rulebook.packs import CORE, core_rulebook, load_rulebook
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES
from tangent_builder.rules import evaluate

from .measure import Group, Row, call

TIMES = 10


def write_larger_pack(folder):
    """Every table that a pack may add to, ten times over."""
    shutil.copytree(CORE, folder)
    for path in CORE.glob("*.json"):
        tables = {key: rows for key, rows in json.loads(path.read_bytes()).items() if key in HOMEBREW_TABLES}
        copies = {
            table: [
                row | {"id": f"{row['id']}-copy-{n}", "name": f"{row['name']} {n}"}
                for n in range(1, TIMES)
                for row in rows
            ]
            for table, rows in tables.items()
        }
        (folder / f"z-{path.name}").write_text(json.dumps(copies))
    return folder


def larger_character(character):
    """Each of its lists ten times as long, with other entries as far as the book has any."""
    book, changes = core_rulebook(), []

    def more(held, table):
        return islice(cycle([key for key in table if key not in held]), len(held) * (TIMES - 1))

    def ids(taken):
        return [each.id for each in taken]

    changes += map(edits.add_feature, more(ids(character.features), book.features))
    changes += map(edits.add_item, more(ids(character.items), book.items))
    for key in more(ids(character.traits), book.species_traits):
        changes.append(edits.add_trait(key, "species", character.species))
    for key in more(ids(character.disadvantages), book.disadvantages):
        changes.append(edits.add_disadvantage(key, book.disadvantages[key].levels[0].bp))
    changes += (edits.put(("invocations", key), 1) for key in more(character.invocations, book.invocations))
    changes += (edits.set_ranks("bp", key, 1) for key in more(character.skills.bp, book.skills))
    return edits.combine(*changes)(character)


def judged(character, book):
    evaluation = evaluate(character, Campaign(book, book.numbers.budget, book.numbers.limits))
    return evaluation.verdict, evaluation.ledger.left, evaluation.stats


def offered(character, book):
    """All the features, and the prices of as many as the list shows."""
    offers = feature_offers(evaluate(character, Campaign(book, book.numbers.budget, book.numbers.limits)))
    return [(offer.price, offer.obstacle) for offer in offers[:12]]


def rows():
    adept, core = ready_made()[1], core_rulebook()
    with TemporaryDirectory() as folder:
        larger = write_larger_pack(Path(folder, "pack"))
        yield Row(
            "pack: load, prove and judge by it",
            call(lambda: judged(adept, load_rulebook(larger))),
            call(lambda: judged(adept, load_rulebook(CORE))),
        )
        book = load_rulebook(larger)
    for name, work in (("verdict and all stats", judged), ("offer the features", offered)):
        yield Row(f"pack: {name}", call(lambda w=work: w(adept, book)), call(lambda w=work: w(adept, core)))
    giant = larger_character(adept)
    for name, work in (("verdict and all stats", judged), ("offer the features", offered)):
        yield Row(
            f"character: {name}", call(lambda w=work: w(giant, core)), call(lambda w=work: w(adept, core))
        )


GROWTH = Group("Ten times the size", "The usual size", rows, runs=7, at_most=TIMES)
