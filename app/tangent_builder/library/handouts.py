"""A campaign as it goes from the GM's library to the players'."""

from dataclasses import replace

from ..rules.campaign import Campaign, Decision


def handout(campaign: Campaign) -> Campaign:
    """Its decisions still bind, but say nothing of whom or what they are about."""
    bare = tuple(
        Decision(character=each.character, seal=each.seal, approved=each.approved)
        for each in campaign.decisions
        # A file with no id goes by its name. In a player's library every character has an id.
        if not each.character.startswith("name:")
    )
    return replace(campaign, decisions=bare)


def updated(known: Campaign, copy: Campaign) -> Campaign:
    """The copy, but for the decisions made on this machine, which are those that are not bare."""
    copy = replace(copy, id=known.id)
    for decision in known.decisions:
        if decision.name or decision.finding or decision.comment:
            copy = copy.deciding(decision)
    return copy
