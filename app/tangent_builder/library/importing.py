"""Bringing files into the library, for the window and the command alike.

Each file becomes an `Import`, which is planned against the library as the ones before it have left it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from os.path import isfile
from pathlib import Path
from uuid import uuid4

from tangent_builder.campaign.campaign import Campaign, holder_id
from tangent_builder.character.model import Character
from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.encounter_file import dump_encounter, read_encounter
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.import_report import ImportReport
from tangent_builder.exchange.kinds import FileKind, kind_of_file
from tangent_builder.exchange.pack_file import read_pack
from tangent_builder.exchange.readings import Reading, read_all
from tangent_builder.exchange.reply_file import read_reply
from tangent_builder.reports.changes import campaign_changes, pack_changes, shared_entries
from tangent_builder.reports.diff import by_section, differences
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.rules.approvals import holder, is_stranger
from tangent_builder.text import counted, either

from .backup_import import Merged, copy_id, merge_backup
from .errors import LibraryError
from .handouts import arrived, is_outdated, is_own, is_same, updated
from .preferences import make_usual, usual_campaign_id
from .prepared.store import ENCOUNTERS, Prepared
from .reply_import import take_reply
from .store import Library

Sections = dict[str, list[str]]


@dataclass(frozen=True)
class Imported:
    headline: str
    character: Character | None = None
    """As it is in the library."""
    remarks: list[str] = field(default_factory=list)
    changed: bool = True
    in_full: str = ""
    """The headline with the file and the id, where that says more."""
    news: Sections = field(default_factory=dict)
    """What a reply brought."""
    report: ImportReport = field(default_factory=ImportReport)
    """Of a character from Folio. Its lines are among the remarks."""
    encounter_id: str = ""


@dataclass(frozen=True)
class Import:
    source: str
    kind: FileKind
    name: str
    keep: Callable[[], Imported]
    """Overwrites nothing. Raises LibraryError or FileProblem, as `update` does."""
    update: Callable[[], Imported] | None = None
    """Set if the library has another version, whose place this one can take."""
    changes: Sections = field(default_factory=dict)
    """What an update would change."""
    is_older: bool = False


def imports(library: Library, paths: Iterable[Path]) -> Iterator[Import | Reading]:
    """Carry each one out before asking for the next. A Reading is a file that gives nothing to import.

    Backups, packs and campaigns come first, so that characters which come with their campaign join it.
    Replies come last, after the characters that they are for.
    """
    planners: dict[FileKind, Callable[[Library, Path], Import]] = {
        FileKind.BACKUP: _backup,
        FileKind.DATABASE: _backup,
        FileKind.PACK: pack_import,
        FileKind.CAMPAIGN: _campaign,
        FileKind.ENCOUNTER: _encounter,
    }
    kinds, alone = {path: _kind(path) for path in paths}, {*planners, FileKind.REPLY}
    for kind, plan in planners.items():
        for path in (path for path in kinds if kinds[path] is kind):
            yield _planned(str(path), partial(plan, library, path))
    for reading in read_all(path for path in kinds if kinds[path] not in alone):
        if reading.character:
            yield _planned(reading.source, partial(character_import, library, reading))
        elif reading.kind in alone:
            yield replace(
                reading, cause=f"is {reading.kind.value}. It is imported only by itself, outside a zip."
            )
        else:
            yield reading
    for path in (path for path in kinds if kinds[path] is FileKind.REPLY):
        yield _planned(str(path), partial(_reply, library, path))


def character_import(library: Library, reading: Reading, campaign_id: str | None = None) -> Import:
    """Without a `campaign_id`, it joins the campaign that its file names, or else the usual one."""
    assert reading.character
    character, remarks = reading.character, reading.report.lines
    named = character.campaign
    found = library.campaigns.named(named) if named else None
    chosen = campaign_id or found
    if chosen:
        character = character.without_campaign()
    elif named:
        remarks.append(
            f"It was built for the campaign {named.name or named.id}, which is not in your library. "
            "Import that campaign's file, and the character joins it. Until then the core rules judge it."
        )
    joins = chosen or (None if named or campaign_id == "" else usual_campaign_id())
    plan = partial(Import, reading.source, FileKind.CHARACTER, character.title)

    def add(new: Character, remark: str = "") -> Imported:
        added = library.add(new, joins)
        if not remark and added.name != new.name:
            remark = " The library already had one with that name; both are kept."
        in_full = f'Imported {reading.source} as "{added.title}" ({added.id}).{remark}'
        return Imported(f"Imported {added.title}", added, remarks, in_full=in_full, report=reading.report)

    def have(known: Character, *, trashed: bool) -> Imported:
        if trashed:
            library.restore(str(known.id))
        where = "was in the trash, and is back" if trashed else "is in the library already"
        return Imported(f"{known.title} {where}.", known, changed=trashed)

    rivals = library.matching(character)
    for known, trashed in rivals:
        if _same(known, character):
            return plan(partial(have, known, trashed=trashed))
    if not character.id:
        rivals = [
            each for each in rivals if each[0].name == character.name and not is_stranger(character, each[0])
        ]
    if len(rivals) != 1:
        return plan(partial(add, _with_decided_id(library, character)))
    ((known, _),) = rivals
    newer = character.model_copy(update={"id": known.id})
    spare = character.model_copy(update={"id": copy_id(str(known.id), dump_character(character))})

    def keep_both() -> Imported:
        for copy, trashed in library.matching(spare):
            if _same(copy, spare):
                return have(copy, trashed=trashed)
        return add(spare, " The library has another version of it; both are kept.")

    def update() -> Imported:
        saved = library.update(newer, chosen)
        headline = f"Updated {saved.title}. The version that you had is in History."
        return Imported(headline, saved, remarks, report=reading.report)

    book = library.campaign_for(str(known.id)).book
    is_older = len(newer.awards) < len(known.awards) or library.revisions.has(str(known.id), newer)
    return plan(keep_both, update, by_section(differences(known, newer, book)), is_older)


def pack_import(library: Library, path: Path) -> Import:
    """Raises FileProblem, also for a pack that defines an id of another in the library."""
    pack, others = read_pack(path), library.packs.all()
    pack = pack.model_copy(update={"name": pack.name or pack.id or path.name.partition(".")[0]})
    known = next(
        (each for each in others if (each.id == pack.id if pack.id else each.name == pack.name)), None
    )
    pack = pack.model_copy(update={"id": known.id if known else pack.id or str(uuid4())})
    plan = partial(Import, str(path), FileKind.PACK, known.name if known else pack.name)

    def save(verb: str) -> Imported:
        library.packs.save(pack)
        return Imported(f"{verb} {pack.name}. Its entries are on offer in the builder.")

    if known and known.model_copy(update={"name": known.name or known.id}) == pack:
        return plan(lambda: Imported(f"You already have this copy of {pack.name}.", changed=False))
    _refuse_shared_ids(pack, known, others, path)
    if not known:
        return plan(partial(save, "Imported"))
    return plan(
        partial(_kept, pack.name), partial(save, "Updated"), {"Entries": pack_changes([known], [pack])}
    )


def _refuse_shared_ids(pack: Pack, known: Pack | None, others: list[Pack], path: Path) -> None:
    """Those that the library's version of the pack shares already do not stop an update."""
    for other in others:
        before = shared_entries(known, other) if known else []
        if other is not known and (
            shared := [name for name in shared_entries(pack, other) if name not in before]
        ):
            raise FileProblem(path, f'your pack "{other.name}" already has {either(shared[:5], "and")}.')


def _campaign(library: Library, path: Path) -> Import:
    copy, campaigns = read_campaign(path), library.campaigns
    name = copy.name or "the campaign"
    plan = partial(Import, str(path), FileKind.CAMPAIGN, name)

    def add() -> Imported:
        saved = campaigns.save(arrived(copy))
        library.gather(saved)
        make_usual(saved.id)
        return Imported(f"Imported {name}. New characters are built for it.")

    if not (known_id := campaigns.find(copy.id, copy.name)):
        return plan(add)
    known = campaigns.load(known_id)
    if is_outdated(known, copy):
        why = (
            f"You handed out this copy of {name}"
            if is_own(known, copy)
            else f"You have a newer copy of {name}"
        )
        return plan(lambda: Imported(f"{why}, so nothing was changed.", changed=False))

    def have() -> Imported:
        if copy.edition.revised > known.edition.revised:  # Its date outranks any reply from before it.
            campaigns.change(known_id, lambda current: updated(current, copy))
        return Imported(f"You already have this copy of {name}.", changed=False)

    if is_same(new := updated(known, copy), known):
        return plan(have)

    def update() -> Imported:
        campaigns.change(known_id, lambda current: updated(current, copy))
        return Imported(f"Updated {known.name or name}")

    return plan(partial(_kept, name), update, campaign_changes(known, new))


def _encounter(library: Library, path: Path) -> Import:
    """It joins the usual campaign. A fight may be under way in another version, so both are always kept."""
    read, encounters = read_encounter(path), Prepared(library.database, ENCOUNTERS)
    read = read.changed(name=read.name.strip() or path.name.partition(".")[0])
    spare_id = copy_id(read.id, dump_encounter(read))

    def take() -> Imported:
        for known in filter(None, map(encounters.load, (read.id, spare_id))):
            if known.changed(id=read.id, name=read.name) == read:
                return Imported(
                    f"{known.title} is in the library already.", changed=False, encounter_id=known.id
                )
        is_new = bool(read.id) and encounters.campaign_of(read.id) is None
        campaign_id = usual_campaign_id() if usual_campaign_id() in library.campaigns.names() else ""
        added = encounters.add(read if is_new else read.changed(id=spare_id), campaign_id)
        both = " The library has another version of it; both are kept." * (bool(read.id) and not is_new)
        return Imported(f"Imported the encounter {added.title}.{both}", encounter_id=added.id)

    return Import(str(path), FileKind.ENCOUNTER, read.title, take)


def _reply(library: Library, path: Path) -> Import:
    reply = read_reply(path)

    def take() -> Imported:
        is_new = not library.campaigns.find(reply.campaign.id, "")
        taken = take_reply(library, reply, path)
        if is_new:
            library.gather(reply.campaign)
            make_usual(reply.campaign.id)
        return Imported(taken.headline, taken.character, changed=taken.changed, news=taken.news)

    return Import(str(path), FileKind.REPLY, reply.name, take)


def _backup(library: Library, path: Path) -> Import:
    def merge(*, update: bool) -> Imported:
        had_campaigns = library.campaigns.names()
        merged = merge_backup(library.database, path, update=update)
        campaigns: list[Campaign] = library.campaigns.all()
        for campaign in campaigns:
            library.gather(campaign)
        if len(campaigns) == 1 and not had_campaigns:
            make_usual(campaigns[0].id)
        return _merge_report(path, merged, update=update)

    plan = partial(Import, str(path), FileKind.BACKUP, path.name, partial(merge, update=False))
    # Into an empty library nothing can differ, and a large backup need not be read twice.
    if library.backups.library_is_empty():
        return plan()
    differing = merge_backup(library.database, path, trial=True).differing
    return (
        plan(
            partial(merge, update=True),
            {name: lines or ["Other details"] for name, lines in differing.items()},
        )
        if differing
        else plan()
    )


def _merge_report(path: Path, merged: Merged, *, update: bool) -> Imported:
    counts = [counted(number, noun) for noun, number in sorted(merged.added.items()) if number]
    if not (counts or merged.differing):
        return Imported(f"Your library already has all that {path.name} holds.", changed=False)
    parts = [f"{either(counts, 'and')} added"] if counts else []
    parts += [f"{len(merged.differing)} {'updated' if update else 'kept in both versions'}"] * bool(
        merged.differing
    )
    outcome = "updated from the backup" if update else "yours is as it was, and the backup's is a copy"
    remarks = [*(f"{name}: {outcome}." for name in merged.differing), *merged.remarks]
    return Imported(f"Imported {path.name}: {', '.join(parts)}.", remarks=remarks)


def _kept(name: str) -> Imported:
    return Imported(f"The library has another version of {name}, which is kept.", changed=False)


def _kind(path: Path) -> FileKind | None:
    try:
        return kind_of_file(path) if isfile(path) else None  # noqa: PTH113
    except FileProblem:
        return None  # Reading it as a character says what is wrong.


def _planned(source: str, plan: Callable[[], Import]) -> Import | Reading:
    try:
        return plan()
    except FileProblem as problem:
        return Reading(source, cause=problem.cause)
    except LibraryError as error:
        return Reading(source, cause=str(error))


def _same(known: Character, character: Character) -> bool:
    """The id that the library gave it, and the number after a name that was taken, are no difference."""
    stem, _, number = known.name.removesuffix(")").rpartition(" (")
    name = character.name if stem == character.name and number.isdigit() else known.name
    as_filed = {"id": character.id, "name": name, "campaign": character.campaign}
    return known.model_copy(update=as_filed) == character


def _with_decided_id(library: Library, character: Character) -> Character:
    """A file with no id gets the one that its GM's decisions are under, if there are any."""
    if not character.id and any(each.decisions_for(holder(character)) for each in library.campaigns.all()):
        return character.model_copy(update={"id": holder_id(holder(character))})
    return character
