"""A campaign as it goes from the GM's library to the players'."""

from dataclasses import replace

from tangent_builder.campaign.campaign import Campaign, Decision, holder_id


def handout(campaign: Campaign) -> Campaign:
    """Its decisions still bind, but say nothing of whom or what they are about."""
    bare = tuple(
        Decision(character=holder_id(each.character), seal=each.seal, approved=each.approved)
        for each in campaign.decisions
    )
    return replace(campaign, decisions=bare)


def updated(known: Campaign, copy: Campaign) -> Campaign:
    """The copy, but for the decisions made on this machine."""
    copy = replace(copy, id=known.id)
    for decision in known.decisions:
        if not decision.is_bare:
            copy = copy.deciding(decision)
    return copy
