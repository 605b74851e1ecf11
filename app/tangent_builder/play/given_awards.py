"""Taking in the awards that the GM gave, each of them once: points, loot and Plot Points."""

from collections import Counter
from collections.abc import Iterable

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.reviews import GivenAward
from tangent_builder.character.advancement import builds, stage_at
from tangent_builder.character.edits import append, put
from tangent_builder.character.model import MAX_AWARDS, Award, Character, Spent, TakenItem
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import holder, loot_seal
from tangent_builder.rules.awards import less_revival, remove_award
from tangent_builder.rules.review.awards import award_title, loot_name
from tangent_builder.text import counted

from .character_in_play import CharacterInPlay
from .outcome import Refusal, done
from .state import PlayState, SavedAward


class Delivery:
    """Brings a character and its state in play up to what the campaign says it was given."""

    def __init__(self, record: Character, state: PlayState, campaign: Campaign, games: Iterable[str]) -> None:
        """Only the awards of `games` are delivered. Raises Refusal."""
        self.record, self.state, self._campaign = record, state, campaign
        self.lines: list[str] = []
        """What was done, for the player."""
        given = {each.game: each for each in campaign.awards_for(holder(record))}
        for game, had in state.awards.items():
            if had.campaign == campaign.id and game not in given:
                self._take_back(game, had)
        claims = evaluate(self.record, campaign).claims
        # The claims end with that of the last award.
        places = range(len(self.record.awards) - 1, -1, -1)
        claimed = {each.game: at for at, each in zip(places, reversed(claims), strict=False) if each}
        for award in (given[game] for game in dict.fromkeys(games) if game in given):
            self._deliver(award, claimed.get(award.game))

    def _deliver(self, given: GivenAward, at: int | None) -> None:
        had, loot = self.state.awards.get(given.game), Counter[str]()
        for each in given.loot:
            loot[each.seal] += each.quantity if each.item else 0
        if at is None:
            said, held = [self._add(given)], Counter[str]()
        else:
            # Loot that has been sold or lost since does not come again.
            is_typed = not self.record.awards[at].game
            held = self._gained_since(at) & loot if is_typed else Counter(had.loot) if had else loot
            said = self._correct(given, at, had)
        items = {each.seal: each.item for each in given.loot if each.item}
        said += (self._gain(items[seal], number) for seal, number in (loot - held).items())
        said += self._lose(held - loot)
        said += self._plot(given.plot_points - (had.plot_points if had else 0), given.reason)
        receipt = SavedAward(
            campaign=self._campaign.id,
            date=given.date,
            reason=given.reason,
            plot_points=given.plot_points,
            loot=dict(+loot),
        )
        self.state = self.state.changed(awards=self.state.awards | {given.game: receipt})
        if said:
            self.lines.append(f"{award_title(given.date, given.reason)}: {'; '.join(said)}.")

    def _add(self, given: GivenAward) -> str:
        if len(self.record.awards) >= MAX_AWARDS:
            raise Refusal(f"{self.record.title} has {MAX_AWARDS} awards, which is the limit.")
        owed = CharacterInPlay(evaluate(self.record, self._campaign), self.state).owed
        points, reason, paid = less_revival(given.points, given.reason, owed)
        award = Award(game=given.game, points=points, date=given.date, reason=reason, revival=paid)
        self.record = append("awards", award)(self.record)
        return counted(given.points, "Award Point") + f", of which {paid} paid for a revival" * bool(paid)

    def _correct(self, given: GivenAward, at: int, had: SavedAward | None) -> list[str]:
        """What the player wrote stays, unless the GM has corrected the date or the reason."""
        award = self.record.awards[at]
        points, reason, paid = less_revival(given.points, given.reason, award.revival)
        changes: dict[str, object] = {"game": given.game, "points": points, "revival": paid}
        said = [] if award.game else [f"you had typed it as award {at + 1}, and it counts once"]
        if (before := award.points + award.revival) != given.points:
            said.append(f"Award Points {before} → {given.points}")
        if had and (had.date, had.reason) != (given.date, given.reason):
            changes |= {"date": given.date, "reason": reason}
            said.append("the GM corrected its date or reason")
        self.record = put(("awards", at), award.model_copy(update=changes))(self.record)
        return said

    def _take_back(self, game: str, had: SavedAward) -> None:
        said = ["taken back"]
        if (
            at := next((at for at, each in enumerate(self.record.awards) if each.game == game), None)
        ) is not None:
            said += self._lose(Counter(had.loot))
            spent = self.record.awards[at].spent
            if spent.model_copy(update={"items": (), "removed": Spent().removed}) == Spent():
                self.record = remove_award(at + 1)(self.record)
            else:
                said.append(f"you have spent from it, so award {at + 1} stays for you to remove")
        said += self._plot(-had.plot_points, had.reason)
        self.state = self.state.changed(awards={k: v for k, v in self.state.awards.items() if k != game})
        self.lines.append(f"{award_title(had.date, had.reason)}: {'; '.join(said)}.")

    def _gained_since(self, at: int) -> Counter[str]:
        stages, gained = builds(self.record, len(self.record.awards)), Counter[str]()
        for sign, build in ((1, stages[-1]), (-1, stages[at])):
            for each in build.items:
                gained[loot_seal(each)] += sign * each.quantity
        return gained

    def _gain(self, item: TakenItem, number: int) -> str:
        build, stage = stage_at(self.record, len(self.record.awards))
        taken = item.model_copy(update={"quantity": number, "equipped": False})
        self.record = stage.record_with(append("items", taken)(build))
        return f"loot: {loot_name(self._campaign.book, taken)}"

    def _lose(self, loot: Counter[str]) -> list[str]:
        (build, stage), said = stage_at(self.record, len(self.record.awards)), []
        for at, item in reversed(list(enumerate(build.items))):
            if lost := min(loot[seal := loot_seal(item)], item.quantity):
                loot[seal] -= lost
                left = item.model_copy(update={"quantity": item.quantity - lost})
                build = put(("items", at), left if left.quantity else None)(build)
                name = loot_name(self._campaign.book, item.model_copy(update={"quantity": lost}))
                said.append(f"loot returned: {name}")
        if said:
            self.record = stage.record_with(build)
        return said

    def _plot(self, more: int, reason: str) -> list[str]:
        before = self.state.plot_points
        if (after := max(before + more, 0)) == before:
            return []
        title = f"Plot Points {before} → {after}"
        self.state = done(
            self.state.changed(plot_points=after), title, [f"From the GM. {reason}".strip()]
        ).state
        return [title]
