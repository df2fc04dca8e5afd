"""The odds of the operation that a move would start or change."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import percent
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.display import dice_pools, names, political_previews
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, interception, odds, orders, politics, territory
from maproom.core.games.cataclysm.rules.fighters import current_operation, role_in
from maproom.core.games.cataclysm.rules.orders import Order
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import DOMAINS, ROLES, Fighter, Operation, Position, Role, kind_of


def forecast_after(index: Index, position: Position, move: Move) -> odds.Forecast | None:
    """The odds if a move is made, and all the support still to be chosen comes. None for a move that has no odds."""
    step = position.agenda[0]
    verb, *nouns = move.split()
    still_to_support: tuple[Role, ...] = ROLES
    if verb in DOMAINS:
        operation = orders.new_operation(position, step.side, Order.from_words(verb, *nouns))
        strongest = orders.task_forces(index, position, operation, step.count)[0]
        operation = orders.with_attackers(index, position, operation, strongest)
    elif verb == "commit":
        task_force, extra = nouns
        operation = orders.with_attackers(
            index, position, current_operation(position), task_force.split("+"), int(extra)
        )
    elif step.name == "support":
        role = role_in(step)
        operation = current_operation(position)
        still_to_support = ("defender",) if role == "attacker" else ()
        if verb == "all":
            still_to_support = (role, *still_to_support)
        elif verb == "support":
            operation = operation.joined_by(Fighter(role, *nouns))
    else:
        return None
    return odds.forecast(index, position, operation, Supply(index, position), still_to_support)


def preview(index: Index, position: Position, forecast: odds.Forecast) -> Card:
    """A forecast, as the side whose step it is sees it."""
    operation = forecast.operation
    step = position.agenda[0]
    blocks = [*_chances(forecast, is_defending="defender" in step.subject), *_dice(index, position, forecast)]
    if step.name != "support":  # by then it is too late for warnings
        blocks += _warnings(index, position, operation)
    if operation.takes_ground:
        blocks.append(Note("It falls only if no defender is left, even on a tie.", "quiet"))
    blocks.append(Note("These odds assume that all support joins in, and that only air forces retreat.", "quiet"))
    return Card(f"{names.MISSIONS[operation.mission]}: {index.names[operation.target]}", tuple(blocks))


def _chances(forecast: odds.Forecast, *, is_defending: bool) -> Iterator[Block]:
    if forecast.operation.takes_ground:
        yield Gauge("Enemy takes it" if is_defending else "Takes it", forecast.clear_chance)
    chances = [forecast.win_chance, forecast.tie_chance, 1 - forecast.win_chance - forecast.tie_chance]
    if is_defending:
        chances.reverse()
    figures = "/".join(percent(chance).removesuffix("%") for chance in chances)
    yield Figure("Win/tie/lose", (f"{figures}%",))


def _dice(index: Index, position: Position, forecast: odds.Forecast) -> Iterator[Block]:
    """Each side's units and dice. Air superiority is counted only if it is certain."""
    is_air_contested = len(forecast.superiority) > 1
    superiority = None if is_air_contested else next(iter(forecast.superiority))
    operation = replace(forecast.operation, superiority=superiority)
    pools = battle.dice_pools(index, position, operation, operation.domain, Supply(index, position))
    for role, pool in zip(ROLES, pools, strict=True):
        kinds = Counter(kind_of(fighter.unit) for fighter in operation.fighters if fighter.role == role)
        side = index.ideology.get(operation.leader(role) or "")
        yield Figure(role.capitalize(), (dice_pools.summary(pool),), side=side)
        if kinds:
            yield Note(", ".join(names.several(kind, count) for kind, count in kinds.items()), "quiet")
        yield from dice_pools.factors(pool)
    if is_air_contested:
        yield Figure("Attacker wins the air", (percent(forecast.superiority.get("attacker", 0)),), "quiet")


def _warnings(index: Index, position: Position, operation: Operation) -> Iterator[Block]:
    if interception.interceptors(index, position, operation):
        yield Note("Enemy fleets can intercept it first.", "warning")
    if territory.is_country(index, position, operation.target):
        provoked = politics.interested_rivals(index, position, operation.power, operation.target)
        yield from political_previews.provocation_warning(index, provoked)
