"""The exact odds of a whole operation, for previews and for the computer."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, dice, fighters, support
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import ROLES, Operation, Position, Role


class Forecast(NamedTuple):
    """How an operation's main combat may end, before any retreat from it, if the loser of any air combat withdraws."""

    operation: Operation
    """With the support that the forecast assumes."""
    superiority: dict[Role | None, float]
    """The chance that each side, or neither, has air superiority."""
    losses: dict[dice.Losses, float]
    """The chance of each result."""

    @property
    def win_chance(self) -> float:
        """The chance that the attacker has the higher score."""
        return dice.win_chance(self.losses)

    @property
    def tie_chance(self) -> float:
        return self.losses.get(dice.TIE, 0)

    @property
    def clear_chance(self) -> float:
        """The chance of destroying every defender, with an attacker left."""
        attacker_steps = self._steps("attacker")
        defender_steps = self._steps("defender") or 1  # a militia has one
        return sum(
            chance
            for result, chance in self.losses.items()
            if result.attacker < attacker_steps and result.defender >= defender_steps
        )

    def expected_losses(self, role: Role) -> float:
        """The steps that one side will lose, on average."""
        steps = self._steps(role)
        return sum(chance * min(result.of(role), steps) for result, chance in self.losses.items())

    def _steps(self, role: Role) -> int:
        return fighters.total_steps(self.operation, role, self.operation.domain)


def forecast(
    index: Index, position: Position, operation: Operation, lines: Supply, supporting: tuple[Role, ...] = ROLES
) -> Forecast:
    """The odds of an operation, once the sides in `supporting` have brought all the support that they can."""
    for role in supporting:
        operation = support.with_full_support(index, position, operation, role, lines)
    superiority = _superiority_chances(index, position, operation, lines)
    losses: dict[dice.Losses, float] = defaultdict(float)
    circumstances = battle.circumstances(index, position, operation, operation.domain)
    modifiers = battle.modifiers(position, operation, operation.domain, lines)
    for holder, holder_chance in superiority.items():
        pools = dice.combat_pools(replace(circumstances, superiority=holder), *modifiers)
        for result, chance in dice.outcomes(pools).items():
            losses[result] += holder_chance * chance
    return Forecast(operation, superiority, dict(losses))


def _superiority_chances(
    index: Index, position: Position, operation: Operation, lines: Supply
) -> dict[Role | None, float]:
    if operation.domain == "air":
        return {None: 1}
    attacker_steps = fighters.total_steps(operation, "attacker", "air")
    defender_steps = fighters.total_steps(operation, "defender", "air")
    if not attacker_steps or not defender_steps:
        return {battle.air_superiority(attacker_steps, defender_steps): 1}

    chances: dict[Role | None, float] = defaultdict(float)
    for result, chance in dice.outcomes(battle.dice_pools(index, position, operation, "air", lines)).items():
        if result == dice.TIE:
            chances[battle.air_superiority(attacker_steps - 1, defender_steps - 1)] += chance
        elif result.defender:
            chances["attacker"] += chance
        else:
            chances["defender"] += chance
    return dict(chances)
