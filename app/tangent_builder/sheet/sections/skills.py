"""Every skill with what makes up its total, the best ones for the first page, and situational effects."""

from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable

from tangent_builder.reports.held import situational_bonuses
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.skills import skill_ability
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.sheet.layout.columns import Columns, section, with_next
from tangent_builder.sheet.layout.fillers import RestOfFirstPage
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import BODY, HEADING, SMALL, TABLE, Style, Text, bold, run_on
from tangent_builder.text import counted, signed

_WIDTHS = (None, 15, 16, 19, 19, 21)
_BEST_ACROSS = 5
_BEST_DOWN = 6


def best_skills(evaluation: Evaluation) -> Iterator[Flowable]:
    """As many as the first page has room for. Those of the attacks and the defense are there already."""
    book = evaluation.book
    shown = {
        book.combat.defense_skill,
        *(attack.skill.id for attack in evaluation.attacks if attack.skill),
    }
    trained = [
        evaluation.stat(f"skill.{skill}")
        for skill in book.skills
        if evaluation.build.ranks[skill] > 0 and skill not in shown
    ]
    trained.sort(key=lambda stat: -stat.number)
    offers = []
    for down in range(_BEST_DOWN if trained else 0, 0, -1):
        best = sorted(trained[: down * _BEST_ACROSS], key=lambda stat: stat.name)
        rows = [_total(stat, BODY, HEADING) for stat in best]
        offers.append(section("Best skills", rows, _BEST_ACROSS, hint="All skills are on the next page"))
    yield RestOfFirstPage(offers)


def _total(stat: Stat, name: Style, figure: Style) -> Row:
    cells = [Text(name, stat.name), Text(figure.right, stat.signed)]
    return Row(cells, [None, 2.7 * figure.size], gap=0, least=figure.leading + 1, under=HAIRLINE)


def skills(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    book = evaluation.book
    # A skill with a requirement, such as a discipline's, is of no use to one who has no rank in it.
    listed = [
        skill for skill in book.skills.values() if evaluation.build.ranks[skill.id] or not skill.requires
    ]
    if brief:
        yield _totals(evaluation, listed)
        return
    # Homebrew comes last in the book, and belongs with the rest of its group.
    met = list(dict.fromkeys(group for skill in listed for group in book.groups_of(skill)))
    listed.sort(key=lambda skill: [met.index(group) for group in reversed(book.groups_of(skill))])
    rows: list[Flowable] = []
    for groups, members in groupby(listed, book.groups_of):
        # The last group is the one that holds every skill.
        names = [book.skill_groups[group].name.upper() for group in reversed(groups[:-1] or groups)]
        title = Text(SMALL.bold, " · ".join(names))
        rows.append(with_next(Row([title], least=13, under=THIN)))
        rows += [_row(evaluation, skill) for skill in members]
    labels = [Text(SMALL.right, label) for label in ("Rank", "Abil.", "Mod", "Total")]
    header = Row([None, None, *labels], _WIDTHS, gap=1)
    hint = "Total = rank + ability + modifiers. Trained skills are bold.  † Usually needs a rank."
    if any(_leaves_out_size(evaluation, skill) for skill in listed):
        hint += "  * Without size."
    yield section("Skills", rows, 3, header=header, hint=hint)


def _totals(evaluation: Evaluation, listed: list[Skill]) -> Flowable:
    """The trained ones and their specializations in a table. The rest run on, by their total."""
    trained = [found.total for found in evaluation.specializations]
    untrained: dict[int, list[str]] = {}
    for skill in sorted(listed, key=lambda skill: skill.name):
        total = evaluation.stat(f"skill.{skill.id}")
        if evaluation.build.ranks[skill.id]:
            trained.append(total)
        elif total.value is not None and not skill.trained_only:
            untrained.setdefault(total.value, []).append(skill.name)
    rows = [_total(stat, TABLE, TABLE.bold) for stat in sorted(trained, key=lambda stat: stat.name)]
    rest = run_on((signed(total), ", ".join(untrained[total])) for total in sorted(untrained, reverse=True))
    table = [Columns(rows, _BEST_ACROSS, after=2)] if rows else []
    hint = "Those that are not listed usually need a rank"
    return section("Skills", [*table, Text(SMALL, bold("Untrained  "), *rest)], hint=hint)


def _leaves_out_size(evaluation: Evaluation, skill: Skill) -> bool:
    """Its ability then differs from the one on the first page."""
    ability = skill_ability(evaluation.profile, skill.id)
    return ability.value != evaluation.stat(ability.key).value


def _row(evaluation: Evaluation, skill: Skill) -> Row:
    rank, total = evaluation.build.ranks[skill.id], evaluation.stat(f"skill.{skill.id}")
    ability = skill_ability(evaluation.profile, skill.id)
    modifiers = 0 if total.value is None else total.value - rank - ability.number
    style = TABLE.bold if rank else TABLE
    cells = [
        Text(style, skill.name + ("†" if skill.trained_only else "")),
        Text(SMALL, ability.name[:3].upper() + ("*" if _leaves_out_size(evaluation, skill) else "")),
        Text(style.right, str(rank or "")),
        Text(TABLE.right, ability.signed),
        Text(TABLE.right, signed(modifiers) if modifiers else ""),
        Text(style.right, total.signed),
    ]
    return Row(cells, _WIDTHS, gap=1, least=11, under=HAIRLINE)


def specializations(evaluation: Evaluation) -> Iterator[Flowable]:
    rows = [
        Text(
            BODY,
            bold(f"{found.total.name} {found.total.signed}"),
            f"  {counted(found.levels, 'level')}, rank {found.rank} in this field",
            after=2,
        )
        for found in evaluation.specializations
    ]
    if rows:
        yield section("Specializations", rows, 2)


def situational(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    rows = [
        Text(
            SMALL if brief else BODY,
            bold(bonus),
            f"{f': {modifier.when}' if modifier.when else ''} [{modifier.label}]",
            after=1.5 if brief else 3,
        )
        for bonus, modifier in situational_bonuses(evaluation)
    ]
    if rows:
        yield section("Situational effects", rows, 2, hint="Not counted in any total")
