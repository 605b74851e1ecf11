"""What a probe does in the builder."""

from functools import partial
from statistics import median
from time import process_time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.character.companions import add_companion, in_companion, in_made, ready_companion
from tangent_builder.character.model import BACKGROUNDS, Award, Companion, TakenPart
from tangent_builder.rules.companions.design import parts_of
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.shared.text_fields import TextField

EDITS_PER_STEP = 9
LISTED = (*BACKGROUNDS, "disadvantages", "features", "augmentations")

HOUND = Companion(name="Rex", build={"form": "predator", "function": "guardian"})
FIGHTER = ready_companion(core_campaign().book.ready_made["kestrel"])
TRAVELLERS = edits.combine(edits.add_feature("companion", ["Rex"]), *map(add_companion, (HOUND, FIGHTER)))


def companion_edits(book):
    """For each tab of that step: whose it is, and its nth edit."""

    def of_hound(table, edit):
        return 0, lambda n: in_companion(0, edit(list(table)[n]))

    modules = list(parts_of(book, "module"))
    return {
        "overview": of_hound(book.skills, lambda skill: edits.set_ranks("bp", skill, 2)),
        "body": (0, lambda n: in_companion(0, edits.set_ability(list(book.abilities)[n % 5], 1 + n // 5))),
        "skills": of_hound(book.skills, lambda skill: edits.set_ranks("bp", skill, 2)),
        "features": of_hound(book.features, edits.add_feature),
        "parts": of_hound(book.parts, lambda part: edits.append("parts", TakenPart(id=part))),
        "items": of_hound(book.items, edits.add_item),
        "hull": (1, lambda n: in_made(1, edits.put(("size",), list(book.sizes)[n]))),
        "fitting": (1, lambda n: in_made(1, edits.append("modules", modules[n]))),
    }


def edits_of(step, book, n):
    """The step's own kind of edit. No two are alike, so that nothing can be remembered from the last."""

    def nth(table):
        return list(table)[n]

    if step in BACKGROUNDS:
        return edits.set_background(step, nth(book.backgrounds[step]))
    return {
        "technology": edits.put(("picks", "technology", "skills"), (nth(book.skills),)),
        "abilities": edits.set_ability(list(book.abilities)[n % 5], 5 + n // 5),
        "vitality": edits.put(("health",), n),
        "disadvantages": edits.add_disadvantage(
            nth(book.disadvantages), nth(book.disadvantages.values()).levels[0].bp
        ),
        "features": edits.add_feature(nth(book.features)),
        "skills": edits.set_ranks("bp", nth(book.skills), 2),
        "augmentations": edits.add_augmentation(nth(book.augmentations)),
        "property": edits.add_item(nth(book.items)),
        "powers": edits.put(("invocations", nth(book.invocations)), 1),
        "person": edits.put(("backstory",), "Left home in a hurry. " * n),
        "advancement": edits.append("awards", Award(points=n)),
    }.get(step, edits.put(("name",), f"Name {n}"))


def timed(work):
    start = process_time()
    work()
    return process_time() - start


def offer_of(page, step, book, n):
    """Highlights the nth entry, on a step that has a list of them, and gives the button that takes it."""
    if step in BACKGROUNDS:
        held = page.editor.character.background(step)
        page.browser.select([each for each in book.backgrounds[step] if each != held][n])
        return page.choose
    page.picker.browser.select(f"/{list(getattr(book, step))[n]}")
    return page.picker.take


def editing(shell, settle, count=EDITS_PER_STEP):
    """For each step, the median time of an edit and of a repaint, taken in turn."""
    builder, found = shell.current, {}
    editor = builder.editor
    first, build, book = editor.record, editor.character, editor.evaluation.book

    def edit(change):
        editor.apply_to_record("Edit", lambda _: change(first))

    def at_latest_stage(change):
        editor.apply("Edit", lambda _: change(build))

    def unforeseen(step, n):
        return partial(edit if step.id == "advancement" else at_latest_stage, edits_of(step.id, book, n))

    def by_its_button(step, n):
        edit(lambda character: character)
        take = offer_of(builder.page, step.id, book, n)
        settle()
        return take.click

    def medians(step, prepare):
        turns = []
        for n in range(count + 1):
            act, before = prepare(step, n), editor.record
            spent = timed(lambda act=act: (act(), settle()))
            assert shell.library.load(first.id) == editor.record
            # The first edit of a step loads what it needs.
            if n and editor.record != before:
                turns.append((spent, timed(shell.repaint)))
        return [median(side) for side in zip(*turns, strict=True)]

    for step in STEPS:
        if first.awards and step.id in BACKGROUNDS:
            continue  # They are set at creation.
        edit(lambda character: character)
        builder.go_to(step.id)
        settle()
        if step.id == "companions":
            for tab, (index, change) in companion_edits(book).items():
                at_latest_stage(TRAVELLERS)
                builder.page.roster.setCurrentRow(index)
                builder.page.show_tab(tab)
                settle()
                found[f"{step.title}, {tab}"] = medians(
                    step, lambda _, n, c=change: partial(at_latest_stage, edits.combine(TRAVELLERS, c(n)))
                )
            continue
        found[step.title] = medians(step, unforeseen)
        if step.id in LISTED:
            found[f"{step.title}, by its button"] = medians(step, by_its_button)
    return found


def typing(shell, settle):
    """The median time of a keystroke in a line, and in a long text."""
    builder, found = shell.current, {}
    for step, kind, title in (("concept", QLineEdit, "the name"), ("person", QPlainTextEdit, "a paragraph")):
        builder.go_to(step)
        settle()
        texts = (each.input for each in builder.page.findChildren(TextField))
        field = next(each for each in texts if isinstance(each, kind) and each.isVisible())
        field.setFocus()
        before = builder.editor.record
        found[title] = [median(timed(lambda f=field: (QTest.keyClicks(f, "a"), settle())) for _ in range(41))]
        assert before != builder.editor.record == shell.library.load(before.id)
    return found


def everything(shell, settle):
    from tangent_builder.sheet.render import render_sheet

    editing(shell, settle, count=2)
    render_sheet(shell.current.subject(), "a4")
    shell.open("combat")
    settle()
