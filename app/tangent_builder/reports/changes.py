"""What differs between two copies of a campaign or pack, and what that does to a character."""

from collections.abc import Iterable
from dataclasses import replace

from tangent_builder.campaign.bans import bannable
from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.campaign.homebrew import carry
from tangent_builder.rulebook.amendments import house_numbers
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.packs import amended_rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES, Pack
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.rules.preview import Preview
from tangent_builder.text import counted

from .house_rules import CAPS, POWER_CAPS, paragraphs, price_of, ruled_title


def campaign_changes(old: Campaign, new: Campaign) -> dict[str, list[str]]:
    def named(refs: frozenset[Ref], campaign: Campaign) -> list[str]:
        return sorted(ruled_title(campaign.book, ref) for ref in refs)

    numbers = dict(old.amendments.numbers + new.amendments.numbers)
    prices = sorted(old.book.prices.keys() | new.book.prices.keys())
    made, had = ({(d.character, d.seal): d.approved for d in each.decisions} for each in (new, old))
    decisions = {
        "new or changed": len(made.items() - had.items()),
        "withdrawn": len(had.keys() - made.keys()),
    }
    return {
        "Rules": _moved(
            ("Name", old.name, new.name),
            ("Build Points", old.budget, new.budget),
            *((title, _cap(old, key), _cap(new, key)) for key, title in (CAPS | POWER_CAPS).items()),
            ("Strict:", *("yes" if each.strict else "no" for each in (old, new))),
            ("Damage system:", *(each.damage_system or "the player's choice" for each in (old, new))),
            *((house_numbers()[key].name, old.book.number(key), new.book.number(key)) for key in numbers),
        ),
        "The pitch now reads": (paragraphs(new.pitch) or ["Nothing"]) * (old.pitch != new.pitch),
        "New in the table rules": _added(old.rules_text, new.rules_text),
        "Gone from the table rules": _added(new.rules_text, old.rules_text),
        "Now banned": named(new.bans - old.bans, new),
        "No longer banned": named(old.bans - new.bans, old),
        "Now on an allow-list": named(new.only - old.only, new),
        "No longer on an allow-list": named(old.only - new.only, old),
        "Now pre-approved": named(new.approved - old.approved, new),
        "No longer pre-approved": named(old.approved - new.approved, old),
        "Prices": _moved(
            *(
                (f"{ruled_title(new.book, ref)}:", *(price_of(each.book, ref) for each in (old, new)))
                for ref in prices
                if ref in bannable(old.book) and ref in bannable(new.book)
            )
        ),
        "Homebrew": pack_changes(old.packs, new.packs),
        "The GM's decisions": [f"{counted(n, 'decision')} {what}" for what, n in decisions.items() if n],
    }


def pack_changes(old: Iterable[Pack], new: Iterable[Pack]) -> list[str]:
    before, after = _entries(old), _entries(new)
    lines = []
    for ref, entry in (before | after).items():
        if ref not in before or ref not in after:
            lines.append(
                f"{entry.name} ({kind_name(kind_of(ref))}): {'added' if ref in after else 'removed'}"
            )
        elif before[ref] != entry:
            lines.append(_entry_change(ref, before[ref], entry))
    return lines


def shared_entries(pack: Pack, other: Pack) -> list[str]:
    """The names of the pack's entries whose ids the other has too."""
    taken = dict(other.homebrew())
    return [entry.name for ref, entry in pack.homebrew() if ref in taken]


def stale_copies(evaluation: Evaluation) -> list[str]:
    """The homebrew that the character carries, where the rules in force now have it otherwise."""
    return [
        _entry_change(ref, entry, ruling)
        for ref, entry, _place in evaluation.build.carried_homebrew.entries
        if (ruling := evaluation.campaign.book.printed(ref)) and ruling != entry
    ]


def effects(now: Evaluation, last: Campaign) -> dict[str, list[str]]:
    """`last` is the campaign as it was when the character was last opened."""
    # With the core book alone in force, the character's own copies of homebrew count.
    before = evaluate(carry(last)(now.record), replace(last, book=amended_rulebook(last.amendments)))
    after = evaluate(carry(now.campaign, refresh=True)(now.record), now.campaign)
    said, says = _findings(before.findings), _findings(after.findings)
    return {
        "Changed homebrew": stale_copies(now),
        "Standing": _moved(
            ("Verdict", before.verdict.label, after.verdict.label),
            ("Budget", before.ledger.budget, after.ledger.budget),
            ("BP spent", before.ledger.spent, after.ledger.spent),
        ),
        "Stats": [str(change) for change in Preview(before, after).changes],
        "New findings": [text for text in says if text not in said],
        "Findings that are gone": [text for text in said if text not in says],
    }


def _added(old: str, new: str) -> list[str]:
    had = set(paragraphs(old))
    return [each for each in paragraphs(new) if each not in had]


def _cap(campaign: Campaign, key: str) -> int | str:
    most: int | None = getattr(campaign.limits, key)
    return "no limit" if most is None else most


def _findings(findings: Iterable[Finding]) -> list[str]:
    return [
        " ".join(finding.with_decision.splitlines()) for finding in findings if finding.code != Code.UNSPENT
    ]


def _moved(*rows: tuple[object, ...]) -> list[str]:
    return [f"{title} {old} → {new}" for title, old, new in rows if old != new]


def _entries(packs: Iterable[Pack]) -> dict[Ref, Entry]:
    return {
        f"{kind}.{entry.id}": entry
        for pack in packs
        for table, kind in HOMEBREW_TABLES.items()
        for entry in getattr(pack, table)
    }


def _entry_change(ref: Ref, old: Entry, new: Entry) -> str:
    parts = []
    for key, was in old:
        if (now := getattr(new, key)) != was:
            numbers = type(was) is type(now) is int
            parts.append(f"{key.replace('_', ' ')} {f'{was} → {now}' if numbers else 'changed'}")
    return f"{new.name} ({kind_name(kind_of(ref))}): {', '.join(parts)}"
