"""The one function that turns choices into everything that a person sees."""

from dataclasses import replace
from functools import cached_property

from .approvals import decided
from .build import Build
from .campaign import Campaign, core_campaign
from .character import BACKGROUNDS, BackgroundKind, Character
from .findings import SUGGESTED_LIMITS, Finding, Severity, Verdict, verdict_of
from .judge import judge
from .ledger import Ledger, draw_up
from .ownership import Title, titles
from .pools import Pool, pool_of
from .possessions import Possession
from .powers import Power, powers
from .pricing import Pricer, Prices
from .profile import Profile
from .specializations import Specialization, specializations
from .stat import Stat


class Evaluation:
    """Each part is worked out when first read, so a preview or a verdict pays only for what it needs."""

    def __init__(self, character: Character, campaign: Campaign) -> None:
        self.character = character
        self.campaign = campaign
        self.build = Build(character, campaign)
        self.book = self.build.book
        self.profile = Profile(self.build)

    @cached_property
    def pricer(self) -> Pricer:
        return Pricer(self.build)

    @cached_property
    def prices(self) -> Prices:
        return self.pricer.prices(self.build.holdings)

    @cached_property
    def ledger(self) -> Ledger:
        return draw_up(self.build, self.prices)

    @cached_property
    def pools(self) -> dict[BackgroundKind, Pool]:
        return {kind: pool_of(self.build, kind) for kind in BACKGROUNDS}

    @cached_property
    def titles(self) -> dict[Possession, Title]:
        return titles(self.profile, self.build.possessions)

    @cached_property
    def powers(self) -> list[Power]:
        return powers(self.profile)

    @cached_property
    def specializations(self) -> list[Specialization]:
        return specializations(self.profile)

    def stat(self, key: str) -> Stat:
        return self.profile.stat(key)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {key: self.stat(key) for key in self.profile.stat_keys()}

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """All of them, the gravest first."""
        found = [
            replace(finding, strict=True)
            if self.campaign.strict and finding.code in SUGGESTED_LIMITS
            else finding
            for finding in judge(self)
        ]
        found = [decided(self, finding) for finding in found]
        order = list(Severity)
        return tuple(sorted(found, key=lambda finding: order.index(finding.severity)))

    @property
    def faults(self) -> list[Finding]:
        """The findings that are more than notes."""
        return [finding for finding in self.findings if finding.severity is not Severity.NOTE]

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)


def evaluate(character: Character, campaign: Campaign | None = None) -> Evaluation:
    return Evaluation(character, campaign or core_campaign())
