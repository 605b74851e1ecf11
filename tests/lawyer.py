"""A rules lawyer: climbs, by seeded chance, to the highest number that a Legal starting character can have.

`python -m tests.lawyer 40` prints the best of so many climbs for each number.
"""

import sys
from collections.abc import Iterator
from random import Random

from tangent_builder.character import edits
from tangent_builder.character.model import BACKGROUNDS, Character, TakenItem
from tangent_builder.planning.offers import Offer, is_playable, trait_offers
from tangent_builder.planning.purchase_plan import plan_with_needs
from tangent_builder.planning.training import train_to
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.mechanics import ATTACK_STATS
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.rules.build.body import parts_for
from tangent_builder.rules.build.possessions import takes_upgrade
from tangent_builder.rules.judge.peaks import peaks
from tangent_builder.rules.stats.ranks import rank_cap

BOOK = core_rulebook()
MEASURES = ("dr", "defense", "strike", "damage")
STEPS = 500
# What a point of the number is worth in BP, so that what does nothing is sold again.
_WORTH = 100
_ATTACK = (*ATTACK_STATS, "ability.", "skill.$", "group.combat", "group.any", "discipline.")
_TARGETS = {
    "dr": ("dr", "unlayered_dr", "ability.strength", "ability.$"),
    "defense": ("defense", "skill.defense", "ability.agility", "ability.$", "skill.$", "group.any"),
    "strike": _ATTACK,
    "damage": _ATTACK,
}
_WEAPONS = [item for item in BOOK.items.values() if item.weapon and item.weapon.dice]
_BLASTS = [each for each in BOOK.invocations.values() if each.damage and each.skill]


def spellings(name):
    """Other picks that name the same weapon."""
    return [name, f"{name}s", f"{name}!", name.split()[-1]]


class Lawyer:
    """Keeps an edit only if the character stays Legal, and is no worse for it."""

    def __init__(self, measure, seed):
        self.measure, self.dice = measure, Random(f"{measure} {seed}")
        dice = self.dice
        self.blast = dice.choice(_BLASTS) if measure != "dr" and dice.random() < 0.15 else None
        self.weapon = max(dice.sample(_WEAPONS, 6), key=lambda item: int(item.weapon.dice.split("d")[0]))
        attack = "attune" if self.blast else self.weapon.weapon.skill
        self.skill = attack if measure in ("strike", "damage") else "defense"
        self.targets = (*_TARGETS[measure], f"skill.{self.skill}")
        self.now = self._start()
        self.moves = [
            *[self._feature, self._augmentation, self._item, self._trait] * 3,
            *[self._ability, self._power, self._sell, self._background] * 2,
            *[self._train, self._specialize, self._picks, self._handicap, self._arm],
        ]

    def climb(self, steps=STEPS) -> Iterator[Evaluation]:
        """Every Legal character on the way."""
        score = self._score(self.now)
        for move in (self._arm, self._train, *(self.dice.choice(self.moves) for _ in range(steps))):
            if not (edit := move()):
                continue
            after = self._afforded(self.now.of(edit(self.now.character)))
            if after.verdict == "legal":
                yield after
                if (new := self._score(after)) >= score:
                    self.now, score = after, new

    @property
    def best(self):
        return peaks(self.now.profile)[self.measure].value

    def _score(self, evaluation):
        peak, character = peaks(evaluation.profile).get(self.measure), evaluation.character
        clutter = (len(character.items) + len(character.augmentations)) / 10
        return (peak.value if peak else 0) * _WORTH + evaluation.ledger.left - clutter

    def _start(self):
        """Of a few, the one whose species promises the most."""
        starts = (evaluate(Character(**{kind: self._any(kind) for kind in BACKGROUNDS})) for _ in range(40))
        legal = [each for each in starts if each.verdict == "legal"][: self.dice.choice((1, 40))]
        return max(legal, key=self._promise)

    def _promise(self, start):
        size = start.build.species.other_size or start.profile.size.id
        bodily = BOOK.sizes[size].dice_times if self.measure == "damage" else 0
        implants = start.ledger.augmentation_credit_left / 6
        return (
            3 * bodily + 3 * implants + start.stat("tech_level").number + start.stat("meta_level").number / 2
        )

    def _any(self, kind):
        return self.dice.choice([e.id for e in BOOK.backgrounds[kind].values() if is_playable(BOOK, e)])

    def _afforded(self, evaluation):
        """Buys Wealth until what is owned is covered."""
        for _ in range(5):
            if {fault.code for fault in evaluation.faults} != {"wealth"}:
                break
            richer = edits.combine(*[edits.add_feature("benefit-wealth")] * 3)
            evaluation = evaluation.of(richer(evaluation.character))
        return evaluation

    def _helps(self, entry):
        effects = (*getattr(entry, "effects", ()), *(entry.stance.effects if entry.stance else ()))
        others = ("size", "size_steps", "grants", "augmentation_bp", "gives_item", "adds_nodes", "dr_by_rank")
        others += ("armor",) if self.measure == "dr" else ("boosts", "sets")
        return (
            any(effect.to.startswith(self.targets) and effect.add >= 0 for effect in effects)
            or bool(entry.stance and entry.stance.grows)
            or any(getattr(entry, key, None) for key in others)
        )

    def _take(self, offers):
        if not (helpful := [offer for offer in offers if self._helps(offer.entry)]):
            return None
        offer = self.dice.choice(helpful)
        choice, picks = offer.entry.choice, offer.suggested_picks
        if choice and choice.kind == "skill":
            picks = (self.skill,) * choice.count
        elif choice and choice.kind == "text" and not choice.among:
            picks = (self.dice.choice([self.weapon.name, *spellings(self.weapon.name)]),)
        elif choice and (options := list(BOOK.options(choice))):
            picks = tuple(self.dice.sample(options, choice.count))
        plan = plan_with_needs(offer, picks)
        return plan and plan.edit

    def _feature(self):
        return self._take([Offer(self.now, entry, "features") for entry in BOOK.features.values()])

    def _trait(self):
        return self._take(trait_offers(self.now, self.dice.choice(("species", "origin", "occupation"))))

    def _augmentation(self):
        entries = BOOK.augmentations.values()
        places = {entry.id: self.dice.choice(parts_for(BOOK, entry) or [""]) for entry in entries}
        return self._take([Offer(self.now, e, "augmentations", location=places[e.id]) for e in entries])

    def _item(self):
        item = self.dice.choice([item for item in BOOK.items.values() if self._helps(item)])
        return edits.add_item(item.id, [self.skill] if item.choice else (), equipped=self.dice.random() < 0.8)

    def _arm(self):
        upgrade = self.dice.choice([None, *BOOK.upgrades]) if takes_upgrade(self.weapon) else None
        others = [taken for taken in self.now.character.items if taken.id != self.weapon.id]
        return edits.put(("items",), (*others, TakenItem(id=self.weapon.id, upgrade=upgrade)))

    def _ability(self):
        ability, bought = self.dice.choice(list(BOOK.abilities)), self.dice.randint(-1, 5)
        return edits.set_ability(ability, bought)

    def _train(self):
        return train_to(self.now, self.skill, self.dice.choice((11, 11, 12)))

    def _specialize(self):
        field = self.dice.choice(spellings(self.weapon.name))
        opened = edits.add_feature("skill-specialization", [self.skill, field])
        return edits.combine(opened, edits.put(("specializations", self.skill, field), 10))

    def _power(self):
        buffs = [each for each in BOOK.invocations.values() if each.skill and self._helps(each)]
        invocation = self.dice.choice([*buffs, *[self.blast] * 3 * bool(self.blast)])
        skill, rank = BOOK.skills[invocation.skill], self.dice.choice((1, 10))
        if self.dice.random() < 0.3:
            offers = [o for o in trait_offers(self.now, "occupation") if o.entry.id == "special-ability"]
            ranks = edits.put(("special_abilities", invocation.name), rank)
            return edits.combine(offers[0].take([invocation.name]), ranks) if offers else None
        awaken = Offer(self.now, BOOK.features["awakened"], "features")
        is_open = any(skill.discipline in stack.first.chosen for stack in awaken.held)
        if not (is_open or (plan := plan_with_needs(awaken, [skill.discipline]))):
            return None
        return edits.combine(
            *([] if is_open else [plan.edit]),
            train_to(self.now, skill.id, rank_cap(self.now.profile, skill)[0]),
            edits.put(("invocations", invocation.id), rank),
        )

    def _picks(self):
        species, ability = self.now.build.species, self.dice.choice(list(BOOK.abilities))
        count = species.ability_picks.count if species.ability_picks else 0
        return self.dice.choice(
            [
                edits.put(("picks", "technology", "skills"), (self.skill,)),
                edits.put(("picks", "species", "abilities"), (ability,) * count),
                edits.put(
                    ("size",), self.dice.choice([species.other_size, *self.dice.sample(list(BOOK.sizes), 1)])
                ),
                edits.put(("extra_tech_levels",), self.dice.randint(0, 2)),
                edits.put(("key_ability",), ability),
                edits.put(("second_origin",), self._any("origin")),
            ]
        )

    def _handicap(self):
        offer = Offer(self.now, self.dice.choice(list(BOOK.disadvantages.values())), "disadvantages")
        level = self.dice.choice(offer.entry.levels)
        choice = level.choice or offer.entry.choice
        picks = (list(BOOK.options(choice)) or ["someone"])[: choice.count] if choice else ()
        return offer.take(picks, level, level.up_to)

    def _background(self):
        """What was paid from its pool is bought instead, and its traits go."""
        kind, character = self.dice.choice(BACKGROUNDS), self.now.character
        bought, traits = character.skills.bp, [each for each in character.traits if each.from_ != kind]
        return edits.combine(
            edits.put((kind,), self._any(kind)),
            edits.put(("traits",), tuple(traits)),
            edits.put(("skills", kind), None),
            edits.put(("picks", kind), None),
            *(edits.set_ranks("bp", s, bought.get(s, 0) + n) for s, n in character.skills.of(kind).items()),
        )

    def _sell(self):
        character = self.now.character
        keys = ("features", "traits", "augmentations", "items")
        places = [(key, index) for key in keys for index in range(len(getattr(character, key)))]
        places += [("invocations", key) for key in character.invocations]
        return edits.remove(self.dice.choice(places)) if places else None


def best_of(measure, climbs):
    lawyers = [Lawyer(measure, seed) for seed in range(climbs)]
    for lawyer in lawyers:
        for _ in lawyer.climb():
            pass
    return max(lawyers, key=lambda lawyer: lawyer.best).now


if __name__ == "__main__":
    for name in sys.argv[2:] or MEASURES:
        found = best_of(name, int(sys.argv[1]))
        print(
            *(
                finding.message
                for finding in found.findings
                if finding.code == "outlier" and finding.subject == name
            )
        )
        print(found.character.model_dump_json(exclude_defaults=True, by_alias=True), end="\n\n", flush=True)
