from contextlib import closing
from dataclasses import replace

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.samples import ready_made
from tangent_builder.library.store import Library


def test_list_judges_each_character_by_its_own_campaign(tangent):
    with closing(Library.open()) as library:
        poor = library.campaigns.save(replace(core_campaign(), budget=100))
        bound, free = library.add(ready_made()[0], poor.id), library.add(ready_made()[0])
    verdicts = {row["id"]: row["verdict"] for row in tangent("list", "--json").json}
    assert verdicts == {bound.id: "illegal", free.id: "legal"}
