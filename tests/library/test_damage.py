from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.damage import Damage
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.rulebook.schema.pack import Pack
from tests.support import plain


@pytest.fixture(autouse=True)
def stocked(library):
    library.campaigns.save(replace(core_campaign(), id="rim", name="Rim", budget=175))
    for name in ("ada", "bo"):
        character = library.add(plain(id=name, name=name, portrait="QUJD"), "rim")
        library.save(character.model_copy(update={"health": 1}))
        library.play.save(name, "{}")
        library.packs.save(Pack(id=name, name=name))
        Submissions(library.database).keep("rim", "holder", character, name)


@pytest.mark.parametrize("junk", ["x'7b'", "'{'"], ids=["bytes", "text"])
@pytest.mark.parametrize(
    ("table", "column"),
    [
        *((table, "document") for table in ("characters", "campaigns", "packs", "submissions", "revisions")),
        ("play_states", "text"),
        ("portraits", "picture"),
    ],
)
def test_a_damaged_row_blocks_nothing_and_can_be_exported_and_removed(library, sql, table, column, junk):
    assert Damage(library).find() == []
    sql(f"UPDATE {table} SET {column} = {junk} WHERE rowid = 1")
    assert library.evaluation("bo").ledger.budget == 175
    assert library.packs.all()[-1].id == "bo"
    assert Submissions(library.database).versions("rim", "holder")[-1].label == "bo"
    assert len(library.revisions.of("ada")) == 2
    (item,) = Damage(library).find()
    assert item.content == b"{"
    Damage(library).remove(item)
    assert Damage(library).find() == []
    assert library.load("bo").health == 1


@pytest.mark.parametrize("junk", ["x'ff'", "CAST(x'ff' AS TEXT)", "1e300"])
def test_junk_in_the_listed_columns_fails_no_list(library, sql, junk):
    sql(f"UPDATE characters SET name = {junk}, updated = {junk}, trashed = {junk} WHERE id = 'ada'")
    sql(f"UPDATE campaigns SET name = {junk}")
    assert [each.id for each in library.summaries()] == ["bo"]
    assert [type(each.name) for each in library.summaries(trashed=True)] == [str]
    assert list(library.campaigns.names()) == ["rim"]


def test_a_character_keeps_its_last_sight_of_a_damaged_campaign(library, sql):
    sql("UPDATE campaigns SET document = x'7b'")
    library.assign("ada", "rim")
    assert library.campaign_last_seen("ada") is None
    assert library.campaign_for("ada").budget == 175
    assert library.passed_over == {"The campaign Rim"}
    sql("UPDATE characters SET campaign_seen = x'7b'")
    assert (library.campaign_for("ada").id, library.campaign_for("ada").budget) == ("rim", 150)


def test_a_damaged_character_is_mended_from_its_history_and_then_not_removed(library, sql):
    sql("UPDATE characters SET document = x'7b' WHERE id = 'ada'")
    (item,) = Damage(library).find()
    library.revert("ada", library.revisions.of("ada")[1].number)
    with pytest.raises(LibraryError, match="changed in the meantime"):
        Damage(library).remove(item)
    assert library.load("ada").health == 0


def test_a_save_over_a_damaged_character_works_and_keeps_the_remains(library, sql):
    ada = library.load("ada")
    sql("UPDATE characters SET document = x'7b' WHERE id = 'ada'")
    library.save(ada)
    assert library.load("ada") == ada
    assert [each.content for each in Damage(library).find()] == [b"{"]
