"""A campaign as it goes from the GM's library to the players'."""

from dataclasses import replace

from tangent_builder.campaign.campaign import Campaign, Decision, holder_id


def handout(campaign: Campaign) -> Campaign:
    """Its decisions still bind, but say nothing of whom or what they are about."""
    bare = tuple(
        Decision(character=holder_id(each.character), seal=each.seal, approved=each.approved)
        for each in campaign.decisions
    )
    reviews = (
        each.bare().model_copy(update={"character": holder_id(each.character)}) for each in campaign.reviews
    )
    awards = (
        each.bare().model_copy(update={"character": holder_id(each.character)}) for each in campaign.awards
    )
    return replace(
        campaign,
        decisions=bare,
        reviews=tuple(each for each in reviews if not each.is_empty),
        awards=tuple(awards),
    )


def updated(known: Campaign, copy: Campaign) -> Campaign:
    """The copy, but for the decisions made on this machine."""
    copy = replace(copy, id=known.id)
    for decision in known.decisions:
        if not decision.is_bare:
            copy = copy.deciding(decision)
    return copy
