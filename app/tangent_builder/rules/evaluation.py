"""The one function that turns choices into everything that a person sees."""

from dataclasses import replace
from functools import cached_property

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.findings import SUGGESTED_LIMITS, Finding, Severity, Verdict, verdict_of
from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.advancement import stages
from tangent_builder.character.model import BACKGROUNDS, BackgroundKind, Character, Entries

from .approvals import decided, seal, substance
from .build.build import Build
from .build.possessions import Possession
from .costs.ledger import Ledger, ledger_of
from .costs.pools import Pool, pool_of
from .costs.pricing import Pricer, Prices, pricer_for
from .judge import judge
from .stats.armor import is_part_armor
from .stats.attacks.attack import Attack
from .stats.attacks.listing import attacks
from .stats.ownership import Ownership, ownerships
from .stats.powers import Power, powers
from .stats.profile import Profile
from .stats.specializations import Specialization, specializations
from .stats.stat import SituationalModifier, Stat

_CREATION_ONLY = SUGGESTED_LIMITS | {"high-rank"}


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
        return pricer_for(self.build)

    @cached_property
    def prices(self) -> Prices:
        return self.pricer.prices(self.build)

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.build, self.prices)

    @cached_property
    def pools(self) -> dict[BackgroundKind, Pool]:
        return {kind: pool_of(self.build, kind) for kind in BACKGROUNDS}

    @cached_property
    def ownerships(self) -> dict[Possession, Ownership]:
        return ownerships(self.profile, self.build.possessions)

    @cached_property
    def powers(self) -> list[Power]:
        return powers(self.profile)

    @cached_property
    def specializations(self) -> list[Specialization]:
        return specializations(self.profile)

    @cached_property
    def attacks(self) -> list[Attack]:
        return attacks(self.profile)

    @property
    def uncounted(self) -> list[SituationalModifier]:
        """The situational effects that are in no attack's numbers and no body part's DR (C13)."""
        in_attacks = {each.key for attack in self.attacks for each in attack.counted}
        return [
            modifier
            for modifier in self.profile.situational()
            if not (modifier.trigger and modifier.trigger.attack and modifier.origin in in_attacks)
            and not is_part_armor(modifier)
        ]

    def under(self, profile: Profile) -> "Evaluation":
        """With the stats of this build under active effects. Its costs and verdict stay the build's."""
        return self if profile is self.profile else _Current(self, profile)

    def stat(self, key: str) -> Stat:
        return self.profile.stat(key)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {key: self.stat(key) for key in self.profile.stat_keys()}

    @cached_property
    def record(self) -> Character:
        """What to save: the creation build with its awards. `character` has them folded in."""
        stage = self.campaign.stage
        return stage.record_with(self.character) if stage else self.character

    def exported(self, *, later_awards: bool = False) -> Character:
        """The record for a file: up to this stage, and naming its campaign."""
        record, campaign = self.record, self.campaign
        if campaign.stage and not later_awards and record.awards[campaign.stage.number :]:
            record = carry(campaign)(
                record.model_copy(update={"awards": record.awards[: campaign.stage.number]})
            )
        return campaign.named_in(record)

    @property
    def past(self) -> tuple["Evaluation", ...]:
        """The earlier stages, from creation on. Every preview at this stage shares them."""
        if not (stage := self.campaign.stage):
            return ()
        if "past" not in stage.memo:
            found: tuple[Evaluation, ...] = ()
            for build, then in stages(stage.record, stage.number)[:-1]:
                then = replace(then, is_past=True, memo={"past": found})
                found += (Evaluation(build, replace(self.campaign, stage=then)),)
            stage.memo["past"] = found
        past: tuple[Evaluation, ...] = stage.memo["past"]
        return past

    @property
    def previous(self) -> "Evaluation | None":
        return self.past[-1] if self.past else None

    @cached_property
    def own_findings(self) -> list[Finding]:
        """Those of this stage alone."""
        campaign = self.campaign
        return [
            decided(self, replace(found, strict=campaign.strict) if found.code in SUGGESTED_LIMITS else found)
            for found in judge(self)
            if not (campaign.advancing and found.code in _CREATION_ONLY)
        ]

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """All of them, from every stage up to this one, the gravest first."""
        own, order = self.own_findings, list(Severity)
        history = _history(self)
        standing = {self.topic(finding) for finding in own} if history else set()
        earlier = [finding for topic, alike in history.items() if topic not in standing for finding in alike]
        return tuple(sorted([*earlier, *own], key=lambda finding: order.index(finding.severity)))

    def topic(self, finding: Finding) -> tuple[object, ...]:
        """Equal for one fault of this stage that lasts through others, and for no other entry's."""
        if finding.of_one_stage:
            return (
                finding.code,
                self.campaign.stage and self.campaign.stage.number,
                finding.place,
                finding.subject,
            )
        keys = tuple(part for part in finding.place if isinstance(part, str))
        return finding.code, finding.subject, keys, finding.severity, _entry_at(self.character, finding)

    @property
    def faults(self) -> list[Finding]:
        """The findings that are more than notes."""
        return [finding for finding in self.findings if finding.severity is not Severity.NOTE]

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)


class _Current(Evaluation):
    def __init__(self, rested: Evaluation, profile: Profile) -> None:
        self._rested, self.profile = rested, profile
        self.character, self.campaign, self.build, self.book = (
            rested.character,
            rested.campaign,
            rested.build,
            rested.book,
        )

    @cached_property
    def ownerships(self) -> dict[Possession, Ownership]:
        return self._rested.ownerships

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return self._rested.findings

    @cached_property
    def own_findings(self) -> list[Finding]:
        return self._rested.own_findings


def evaluate(character: Character, campaign: Campaign | None = None) -> Evaluation:
    campaign = campaign or core_campaign()
    return (
        as_of(character, campaign, len(character.awards))
        if character.awards
        else Evaluation(character, campaign)
    )


def as_of(record: Character, campaign: Campaign, number: int) -> Evaluation:
    """The character after award `number`, or at creation if that is 0."""
    build, stage = stages(record, number)[-1]
    return Evaluation(build, replace(campaign, stage=stage))


def _entry_at(build: Character, finding: Finding) -> object:
    """What tells the entry that a finding is about from the others of its list."""
    key, *rest = finding.place
    entries = getattr(build, str(key)) if key in Entries.model_fields else ()
    if finding.seal or not (entries and rest and isinstance(rest[0], int)):
        return None
    taken = entries[rest[0]]
    # The GM decides on each form of an entry, and a hard rule is broken by the entry in any form.
    if finding.negotiable:
        return repr(substance(taken))
    return taken.id or getattr(taken, "name", ""), taken.choice


def _history(evaluation: Evaluation) -> dict[tuple[object, ...], list[Finding]]:
    """By topic, the faults of the earlier stages and the GM's approvals there, as they first arose."""
    if not (stage := evaluation.campaign.stage):
        return {}
    if "findings" not in stage.memo:
        found: dict[tuple[object, ...], list[Finding]] = {}
        for number, then in enumerate(evaluation.past):
            for finding in then.own_findings:
                if finding.approved or finding.severity is not Severity.NOTE:
                    alike = found.setdefault(then.topic(finding), [])
                    if not alike or alike[0].stage == number:
                        alike.append(_from_the_past(then, finding, number))
        stage.memo["findings"] = found
    findings: dict[tuple[object, ...], list[Finding]] = stage.memo["findings"]
    return findings


def _from_the_past(then: Evaluation, finding: Finding, number: int) -> Finding:
    when = "" if finding.place[0] == "awards" else f"At award {number}: " if number else "At creation: "
    return replace(
        finding,
        fact=when + finding.fact,
        stage=number,
        seal=seal(then, finding),
        fix=None,
        options=(),
        needs=(),
    )
