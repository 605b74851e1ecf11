"""A reply, from the GM's library to a player's."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Award, TakenItem
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import Reading, read_all
from tangent_builder.exchange.reply_file import read_reply, read_rules
from tangent_builder.library.gm.desk import DeskNotes, Notes, comment_key
from tangent_builder.library.gm.replies import with_news, write_reply
from tangent_builder.library.handouts import handout
from tangent_builder.library.importing import imports
from tangent_builder.library.store import Library
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.review.acceptance import accepting, remarking, sending_back
from tangent_builder.rules.review.awards import given_award
from tangent_builder.rules.review.lines import lines_of
from tests.support import plain

ADA = plain(id="ada-id", name="Ada", abilities={"strength": 5})
BO = plain(id="bo-id", name="Bo Brandt", abilities={"strength": 5})
KNIVES = TakenItem(id="knife", quantity=2)


class Table:
    def __init__(self, gm, player, folder):
        self.gm, self.player, self.folder, self.notes = gm, player, folder, Notes()
        self.campaign = gm.campaigns.save(replace(core_campaign(), id="rim", name="The Rim"))
        player.add(ADA)

    def edit(self, edit):
        self.campaign = self.gm.campaigns.change("rim", edit)

    def decision(self, who, approved, comment=""):
        now = evaluate(who, self.campaign)
        finding = next(each for each in now.findings if each.code == "ability-max")
        return decision_on(now, finding, approved, comment)

    def decide(self, who, approved, comment=""):
        self.edit(lambda now: now.deciding(self.decision(who, approved, comment)))

    def comment(self, who, text):
        line = next(each for each in lines_of(evaluate(who)) if each.key == "name")
        self.edit(lambda now: remarking(who, now, line, veto=False, comment=text))

    def give(self, points=5, plot=2, loot=(KNIVES,), who=ADA, game="g1"):
        award = given_award(game, who, points, "2026-03-01", f"Raid {game}", plot, loot)
        self.edit(lambda now: now.giving(game, [award]))

    def place(self):
        (folder := self.folder / str(len(list(self.folder.iterdir())))).mkdir()
        return folder

    def reply(self, who=ADA):
        return write_reply(who, self.campaign, self.notes, self.place())

    def handout(self):
        (path := self.place() / "rim.json").write_bytes(dump_campaign(handout(self.campaign)))
        return path

    def take(self, path, library=None):
        (step,) = imports(library or self.player, [path])
        assert not isinstance(step, Reading), step
        return (step.update or step.keep)()

    def said(self, who=ADA):
        found = self.player.evaluation(who.id).findings
        return [(each.approved, each.comment) for each in found if each.comment or each.code == "ability-max"]

    def has(self):
        now = self.player.evaluation(ADA.id)
        plot = json.loads(self.player.play.load(ADA.id) or "{}").get("plot_points", 0)
        return (
            [each.points for each in now.record.awards],
            sum(each.quantity for each in now.character.items),
            plot,
        )


@pytest.fixture
def table(tmp_path):
    (files := tmp_path / "files").mkdir()
    with closing(Library.open(tmp_path / "gm")) as gm, closing(Library.open(tmp_path / "player")) as player:
        yield Table(gm, player, files)


def test_a_reply_has_no_trace_of_another_character(table):
    table.decide(ADA, True, "Fine")
    table.decide(BO, False, "Secret one")
    table.comment(BO, "Secret two")
    table.edit(lambda now: sending_back(BO, now, "Secret three"))
    table.give(who=BO, game="Secret")
    table.notes.comments[comment_key(BO.id, "seal")] = "Secret four"
    path = table.reply()
    assert [word for word in ("Secret", "bo-id", "Brandt", "knife") if word in path.read_text("utf-8")] == []
    assert evaluate(ADA, read_rules(path)).verdict == "legal"
    assert [each.cause for each in read_all([path.parent]) if each.skipped] == ["is a GM's reply."]


def test_news_is_what_changed_since_the_last_reply(table):
    def news():
        return with_news([ADA, BO], table.campaign, table.notes)

    assert news() == set()
    table.decide(ADA, True)
    assert news() == {ADA.id}
    table.reply()
    table.decide(BO, True)
    assert news() == {BO.id}
    table.reply(BO)
    DeskNotes(table.gm.database).save("rim", table.notes)
    table.notes = DeskNotes(table.gm.database).load("rim")
    assert news() == set()
    table.edit(lambda now: replace(now, budget=160))
    assert news() == {ADA.id, BO.id}


def test_names_are_safe_and_replace_only_that_characters_reply(table):
    one, two = (each.model_copy(update={"name": "../a/b"}) for each in (ADA, BO))
    names = [write_reply(each, table.campaign, table.notes, table.folder).name for each in (one, two, one)]
    assert names == ["a b.reply.json", "a b (2).reply.json", "a b.reply.json"]


def test_an_award_comes_once_and_can_be_corrected_and_taken_back(table):
    table.give()
    path = table.reply()
    assert [table.take(path).changed for _ in range(2)] == [True, False]
    assert table.has() == ([5], 2, 2)
    assert table.player.revisions.has(ADA.id, ADA)
    assert not any(each.confirms_award for each in table.player.evaluation(ADA.id).faults)
    table.give(4, 3, [TakenItem(id="knife")])
    table.take(table.reply())
    assert table.has() == ([4], 1, 3)
    table.edit(lambda now: now.giving("g1", []))
    table.take(table.reply())
    assert table.has() == ([], 0, 0)


def test_a_typed_award_counts_once_and_a_revival_is_paid(table):
    typed = Award.model_validate({"points": 6, "date": "2026-03-01", "spent": {"items": [{"id": "knife"}]}})
    table.player.update(ADA.model_copy(update={"awards": (typed,)}))
    table.player.play.save(ADA.id, '{"version":2,"owed":3}')
    table.give()
    table.give(4, 0, (), game="g2")
    table.take(table.reply())
    assert table.has() == ([5, 1], 2, 2)
    assert [(each.game, each.revival) for each in table.player.load(ADA.id).awards] == [("g1", 0), ("g2", 3)]


@pytest.mark.parametrize("is_accepted", [True, False])
def test_what_a_reply_delivers_neither_breaks_a_lock_nor_answers_a_sending_back(table, is_accepted):
    typed = Award.model_validate({"points": 5, "date": "2026-03-01", "spent": {"health": 1}})
    table.player.update(ada := ADA.model_copy(update={"awards": (typed,)}))
    table.give()
    table.give(game="g2")
    table.edit(lambda now: accepting(evaluate(ada, now), now))
    if not is_accepted:
        table.edit(lambda now: sending_back(ada, now, "No"))
    table.take(table.reply())
    assert table.has() == ([5, 5], 4, 4)
    assert [each.code for each in table.player.evaluation(ADA.id).faults] == ["sent-back"] * (not is_accepted)


def test_a_handout_reverses_and_withdraws_but_keeps_comments_and_delivers_nothing(table):
    table.decide(ADA, True, "Just this once")
    table.comment(ADA, "Good name")
    table.take(table.reply())
    table.give()
    table.take(table.handout())
    assert (set(table.said()), table.has()) == ({(True, "Just this once"), (None, "Good name")}, ([], 0, 0))
    table.decide(ADA, False)
    table.take(table.handout())
    assert set(table.said()) == {(False, ""), (None, "Good name")}
    table.edit(lambda now: now.withdrawing(now.decisions[0]))
    table.comment(ADA, "")
    table.notes.comments[comment_key(ADA.id, table.decision(ADA, True).seal)] = "Why?"
    table.take(table.reply())
    assert table.said() == [(None, "Why?")]


def test_a_reply_from_before_the_last_handout_delivers_and_rolls_nothing_back(table):
    table.decide(ADA, True, "Yes")
    table.give()
    early = table.reply()
    table.decide(ADA, False)
    table.edit(lambda now: replace(now, budget=160))
    table.take(table.handout())
    table.take(early)
    assert (table.said(), table.has(), table.player.rules("rim").budget) == ([(False, "")], ([5], 2, 2), 160)


def test_two_characters_of_one_player_keep_theirs_apart(table):
    table.player.add(BO)
    table.decide(BO, False, "No")
    early = table.reply(BO)
    table.decide(ADA, True, "Yes")
    table.take(table.reply())
    table.take(early)
    assert (table.said(), table.said(BO)) == ([(True, "Yes")], [(False, "No")])


def test_the_wrong_reply_changes_nothing(table):
    table.give()
    older = table.reply()
    table.edit(lambda now: now.giving("g1", []))
    table.take(table.reply())
    table.give()
    other = write_reply(ADA, replace(table.campaign, id="x", name="Core"), Notes(), table.place())
    before = dump_campaign(table.player.campaigns.load("rim"))
    for path, cause in (
        (older, "is older"),
        (table.reply(BO), "not in your library"),
        (other, "is in another"),
    ):
        with pytest.raises(FileProblem, match=cause):
            table.take(path)
    assert [dump_campaign(each) for each in table.player.campaigns.all()] == [before]
    assert table.player.load(ADA.id) == ADA


def test_a_gm_who_imports_their_own_files_loses_nothing(table):
    table.gm.add(ADA, "rim")
    table.decide(ADA, True, "Yes")
    table.give()
    sent = table.handout(), table.reply()
    table.edit(lambda now: replace(now.withdrawing(now.decisions[0]).giving("g1", []), budget=160))
    assert [table.take(path, table.gm).changed for path in sent] == [False, False]
    assert (table.gm.campaigns.load("rim"), table.gm.load(ADA.id)) == (table.campaign, ADA)


def test_backups_join_reviews_and_awards(table):
    table.comment(ADA, "From there")
    table.give()
    table.gm.export_everything(backup := table.folder / "backup.sqlite")
    table.edit(lambda now: sending_back(BO, replace(now, reviews=(), awards=()), "From here"))
    table.give(who=BO, game="g2")
    table.take(backup, table.gm)
    (joined,) = table.gm.campaigns.all()
    assert [each.game for each in joined.awards] == ["g1", "g2"]
    assert (joined.review_of(ADA.id).remarks[0].comment, joined.review_of(BO.id).note) == (
        "From there",
        "From here",
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"written": "x"}, "written"),
        ({"version": 2}, "Upgrade"),
        ({"character": "bo-id"}, r"campaign.decisions\[0\] is for another character"),
        ({"campaign": {"format": "tangent-campaign", "version": 1, "budget": -1}}, "campaign: budget"),
    ],
)
def test_a_bad_reply_names_the_place(table, change, cause):
    table.decide(ADA, True)
    path = table.reply()
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | change))
    with pytest.raises(FileProblem, match=cause):
        read_reply(path)
