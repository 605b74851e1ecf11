"""Why something cannot be taken now, in the few words of a list."""

from collections.abc import Iterable

from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.mechanics import Requirement
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus, check_prerequisites
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import either

BANNED = "Banned in this campaign"


def obstacle(profile: Profile, ref: Ref, needs: Iterable[Requirement] = (), pick: str = "") -> str:
    """A ban, or the prerequisites that are missing. Empty if there is neither."""
    if ref in profile.build.campaign.banned:
        return BANNED
    checks = check_prerequisites(profile, needs, pick)
    missing = [check.text for check in checks if check.status is PrerequisiteStatus.UNMET]
    return f"Needs {either(missing, 'and')}" if missing else ""
