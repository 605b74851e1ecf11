"""The one function that turns choices into everything that a person sees."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, takewhile

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.findings import (
    LIMITS,
    SUGGESTED_LIMITS,
    Code,
    Finding,
    Severity,
    Verdict,
    verdict_of,
)
from tangent_builder.campaign.homebrew import carry
from tangent_builder.campaign.reviews import GivenAward
from tangent_builder.character.advancement import next_stage, stage_at
from tangent_builder.character.model import BACKGROUNDS, Award, BackgroundKind, Character, Companion, Entries

from .approvals import decided, seal, substance
from .build.build import Build
from .build.build_rules import BuildRules, PriceList
from .build.possessions import Possession
from .companions.budget import CompanionShares, shares
from .companions.evaluated import EvaluatedCompanion, evaluate_companions
from .costs.ledger import Ledger, ledger_of
from .costs.pools import Pool, pool_of
from .costs.pricing import Pricer, Prices, pricer_for
from .judge import CHARACTER_ADVISERS, CHARACTER_JUDGES
from .judge.peaks import MEASURES, Measure, Peak, peaks
from .review.awards import claim_of
from .stats.armor import is_part_armor
from .stats.attacks.attack import Attack
from .stats.attacks.listing import attacks
from .stats.effects.extras import Extra, extras
from .stats.effects.stances import held_stances
from .stats.ownership import Ownership, ownerships, paid_for
from .stats.powers.power import Power, powers
from .stats.profile import Profile
from .stats.specializations import Specialization, specializations
from .stats.stat import SituationalModifier, Stat

_CREATION_ONLY = SUGGESTED_LIMITS | {Code.HIGH_RANK}

_WORDS = (
    "player",
    "description",
    "appearance",
    "personality",
    "flaws",
    "bonds",
    "backstory",
    "notes",
    "portrait",
)
"""What no rule reads, so that typing there leaves the earlier stages as they were judged."""
_lately: deque[tuple[BuildRules, tuple[Award, ...], tuple["Evaluation", ...]]] = deque(maxlen=16)


class Evaluation:
    """Each part is worked out when first read, so a preview or a verdict pays only for what it needs."""

    def __init__(
        self, character: Character, campaign: Campaign, rules: BuildRules, past: tuple["Evaluation", ...] = ()
    ) -> None:
        self.character = character
        self.campaign = campaign
        self.rules = rules
        self.past = past
        """The earlier stages, from creation on."""
        self.build = Build(character, campaign, rules)
        self.book = self.build.book
        self.profile = Profile(self.build)

    def of(self, build: Character) -> "Evaluation":
        """Another build under the same rules and at the same stage, such as this one after an edit."""
        return Evaluation(build, self.campaign, self.rules, self.past)

    @cached_property
    def pricer(self) -> Pricer:
        return pricer_for(self.build)

    @cached_property
    def prices(self) -> Prices:
        return self.pricer.prices(self.build)

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.build, self.prices, [then.build for then in self.past])

    @cached_property
    def pools(self) -> dict[BackgroundKind, Pool]:
        return {kind: pool_of(self.build, kind) for kind in BACKGROUNDS}

    @cached_property
    def ownerships(self) -> dict[Possession, Ownership]:
        if makeup := self.rules.makeup:
            return paid_for(self.payer, self.build.possessions, set(makeup.kit_filled))
        return ownerships(self.profile, self.build.possessions)

    @property
    def payer(self) -> Profile:
        """Whose Wealth and Tech Level its gear rests on (K2)."""
        owner = self.rules.makeup and self.rules.makeup.owner
        return owner.profile.rested if owner else self.profile

    @cached_property
    def companions(self) -> list[EvaluatedCompanion]:
        """With the vehicles, in the order of the file."""
        return evaluate_companions(self) if self.character.companions else []

    @cached_property
    def companion_shares(self) -> CompanionShares:
        return shares(self.profile.rested)

    @cached_property
    def claims(self) -> tuple[GivenAward | None, ...]:
        """For each award up to this stage, the one that the GM gave, if it is one."""
        earlier: tuple[GivenAward | None, ...] = ()
        for then in self.past[1:]:  # In order, so that none has to look far back.
            earlier = then.claims
        return (*earlier, claim_of(self, earlier)) if self.past else ()

    def nested(self, build: Character, rules: BuildRules) -> "Evaluation":
        """One that belongs to this character, and so has its homebrew."""
        return Evaluation(
            build.model_copy(update={"homebrew": self.character.homebrew}), self.campaign, rules
        )

    @cached_property
    def powers(self) -> list[Power]:
        return powers(self.profile)

    @cached_property
    def specializations(self) -> list[Specialization]:
        return specializations(self.profile)

    @cached_property
    def attacks(self) -> list[Attack]:
        return attacks(self.profile)

    @cached_property
    def extras(self) -> list[Extra]:
        return list(extras(self.profile))

    @cached_property
    def peaks(self) -> dict[Measure, Peak]:
        """Exact wherever one stands out, or passes a limit of the campaign."""
        floors = {key: getattr(self.book.numbers.outliers, key) for key in MEASURES}
        for key in MEASURES:
            if (most := getattr(self.rules.limits, key)) is not None:
                floors[key] = min(floors[key], most)
        return peaks(self.profile, floors)

    @property
    def uncounted(self) -> list[SituationalModifier]:
        """The situational effects that are in no attack's numbers, body part's DR (C13) or stance."""
        in_attacks = {each.key for attack in self.attacks for each in attack.counted}
        stances = {stance.key for stance in held_stances(self.profile)}
        return [
            modifier
            for modifier in self.profile.situational()
            if not (modifier.trigger and modifier.trigger.attack and modifier.origin in in_attacks)
            and not is_part_armor(modifier)
            and modifier.switch not in stances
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
        stage = self.rules.stage
        return stage.record_with(self.character) if stage else self.character

    def exported(self, *, later_awards: bool = False) -> Character:
        """The record for a file: up to this stage, and naming its campaign."""
        record, campaign, stage = self.record, self.campaign, self.rules.stage
        if stage and not later_awards and record.awards[stage.number :]:
            record = carry(campaign)(record.model_copy(update={"awards": record.awards[: stage.number]}))
        return campaign.named_in(record)

    @cached_property
    def handed_in(self) -> "Evaluation":
        """As its file is judged, in which an earlier stage has to pay for today's companions."""
        stage = self.rules.stage
        if stage and self.record.awards[stage.number :] and self.character.companions:
            # What the GM accepted is the whole record, of which this is not meant to take the place.
            return evaluate(self.exported(), replace(self.campaign, reviews=()))
        return self

    @property
    def award_step(self) -> int:
        """Ruling P1: how far a score may rise with this stage's award. One of no points gives no step."""
        stage = self.rules.stage
        is_empty = stage and stage.number and stage.award.points + stage.award.revival < 1
        return 0 if is_empty else self.book.numbers.award_step

    @property
    def previous(self) -> "Evaluation | None":
        return self.past[-1] if self.past else None

    @cached_property
    def own_findings(self) -> list[Finding]:
        """Those of this stage alone."""
        return [*self._judged, *self._advice]

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """All of them, from every stage up to this one, the gravest first."""
        return (*self._rulings, *self._advice)

    @cached_property
    def _judged(self) -> list[Finding]:
        campaign, rules = self.campaign, self.rules
        return [
            decided(self, found._replace(strict=campaign.strict) if found.code in LIMITS else found)
            for found in self.undecided()
            if not (rules.advancing and found.code in _CREATION_ONLY and found.place[0] != "companions")
        ]

    def undecided(self) -> Iterator[Finding]:
        """What the judges find at this stage, before the GM's decisions."""
        return chain(self.build.problems, *(judge(self) for judge in self.rules.judges))

    @cached_property
    def _advice(self) -> list[Finding]:
        if self.rules.is_past:
            return []
        return [note for adviser in self.rules.advisers for note in adviser(self)]

    @cached_property
    def _rulings(self) -> list[Finding]:
        """`findings`, but for the advisers' notes."""
        own, order = self._judged, list(Severity)
        history = self.previous.history if self.previous else {}
        standing = {self.topic(finding) for finding in own} if history else set()
        earlier = [finding for topic, alike in history.items() if topic not in standing for finding in alike]
        return sorted([*earlier, *own], key=lambda finding: order.index(finding.severity))

    @cached_property
    def history(self) -> dict[tuple[object, ...], list[Finding]]:
        """By topic, the faults and the GM's approvals up to this stage, as a later stage reports them."""
        found: dict[tuple[object, ...], list[Finding]] = {}
        for then in (*self.past, self):
            for topic, alike in then._lasting.items():
                found.setdefault(topic, alike)
        return found

    @cached_property
    def _lasting(self) -> dict[tuple[object, ...], list[Finding]]:
        found: dict[tuple[object, ...], list[Finding]] = {}
        for finding in self._judged:
            if finding.approved or finding.severity is not Severity.NOTE:
                found.setdefault(self.topic(finding), []).append(
                    _from_the_past(self, finding, len(self.past))
                )
        return found

    def topic(self, finding: Finding) -> tuple[object, ...]:
        """Equal for one fault of this stage that lasts through others, and for no other entry's."""
        if finding.of_one_stage:
            return (
                finding.code,
                self.rules.stage and self.rules.stage.number,
                finding.place,
                finding.subject,
            )
        keys = tuple(part for part in finding.place if isinstance(part, str))
        return finding.code, finding.subject, keys, finding.severity, _entry_at(self.character, finding)

    def where_mended(self, finding: Finding) -> Finding:
        """A hard rule that was broken at an earlier stage stays broken, whatever is changed at this one."""
        if not self.previous or finding.stage is not None or finding.code.severity is not Severity.ILLEGAL:
            return finding
        return self.previous.history.get(self.topic(finding), [finding])[0]

    @property
    def faults(self) -> list[Finding]:
        """The findings that are more than notes."""
        return [finding for finding in self._rulings if finding.severity is not Severity.NOTE]

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self._rulings)


class _Current(Evaluation):
    def __init__(self, rested: Evaluation, profile: Profile) -> None:
        self._rested, self.profile = rested, profile
        self.character, self.campaign, self.rules = rested.character, rested.campaign, rested.rules
        self.past, self.build, self.book = rested.past, rested.build, rested.book

    @cached_property
    def ownerships(self) -> dict[Possession, Ownership]:
        return self._rested.ownerships

    @cached_property
    def _judged(self) -> list[Finding]:
        return self._rested._judged

    @cached_property
    def _rulings(self) -> list[Finding]:
        return self._rested._rulings

    @cached_property
    def _advice(self) -> list[Finding]:
        return self._rested._advice


def character_rules(campaign: Campaign) -> BuildRules:
    numbers = campaign.book.numbers
    prices = PriceList(*(getattr(numbers, f"{name}_bp") for name in PriceList._fields if name != "block"))
    return BuildRules(
        campaign.budget, prices, campaign.limits, numbers.later_rank_cap, CHARACTER_JUDGES, CHARACTER_ADVISERS
    )


def evaluate(
    character: Character, campaign: Campaign | None = None, rules: BuildRules | None = None
) -> Evaluation:
    """With all its awards. The rules are a character's in that campaign, unless others are given."""
    campaign = campaign or core_campaign()
    if character.awards:
        return as_of(character, campaign, len(character.awards), rules)
    return Evaluation(character, campaign, rules or character_rules(campaign))


def as_of(record: Character, campaign: Campaign, number: int, rules: BuildRules | None = None) -> Evaluation:
    """The character after award `number`, or at creation if that is 0."""
    rules = rules or character_rules(campaign)
    if not number:
        build, stage = stage_at(record, 0)
        return Evaluation(build, campaign, rules._replace(stage=stage))
    words = {key: getattr(record, key) for key in (*_WORDS, *(("name",) if record.id else ()))}
    # An earlier stage asks of a companion only which ranks go to it, so editing its build judges none again.
    named = tuple(Companion.model_construct(name=each.name, kind=each.kind) for each in record.companions)
    bare = record.model_copy(update={**dict.fromkeys(words, ""), "companions": named})
    words["companions"] = record.companions
    past = _past(bare, campaign, rules, number)
    before = past[-1].rules.stage
    assert before
    build, stage = next_stage(record, past[-1].character, before)
    return Evaluation(build.model_copy(update=words), campaign, rules._replace(stage=stage), past)


def _past(record: Character, campaign: Campaign, rules: BuildRules, count: int) -> tuple[Evaluation, ...]:
    """The first so many stages. Those of a record that was judged lately are not judged again."""
    creation, stage = stage_at(record, 0)
    past: tuple[Evaluation, ...] = ()
    for then, awards, stages in reversed(list(_lately)):
        if len(past) == count:
            break
        if stages[0].campaign is not campaign or then != rules or stages[0].character != creation:
            continue
        same = sum(
            1
            for _ in takewhile(
                lambda pair: pair[0] is pair[1] or pair[0] == pair[1],
                zip(awards, record.awards, strict=False),
            )
        )
        past = max(past, stages[: min(same + 1, count)], key=len)
    if len(past) == count and any(
        stages is past and awards is record.awards for _, awards, stages in list(_lately)
    ):
        return past
    build = creation
    while len(past) < count:
        if past and (before := past[-1].rules.stage):
            build, stage = next_stage(record, past[-1].character, before)
        past += (Evaluation(build, campaign, rules._replace(stage=replace(stage, is_past=True)), past),)
    _lately.append((rules, record.awards, past))
    return past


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


def _from_the_past(then: Evaluation, finding: Finding, number: int) -> Finding:
    when = "" if finding.place[0] == "awards" else f"At award {number}: " if number else "At creation: "
    return finding.prefixed(when)._replace(
        stage=number,
        seal=seal(then, finding),
        fix=None,
        options=(),
        needs=(),
    )
