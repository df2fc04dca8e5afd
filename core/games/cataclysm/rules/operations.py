"""Military actions, and the start of an operation.

An operation goes on through `interception`, `support`, `combat`, `losses` and `aftermath`.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    fighters,
    forces,
    interception,
    orders,
    politics,
    powers,
    production,
    specials,
    territory,
)
from maproom.core.games.cataclysm.rules.fighters import current_operation
from maproom.core.games.cataclysm.rules.orders import Order
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.state import DOMAINS, Position


class Actions(Decision, id="actions"):
    """A power spends its military actions. The count is how many are left."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        moves = [order.to_move() for order in orders.legal_orders(index, position, power)]
        moves.append("deploy")
        if position.cards[power].enemies:
            moves += [
                f"build {kind}" for kind in forces.buildable(index, position, power) if production.COSTS[kind] == 1
            ]
        if "rhineland" in specials.available(position, power):
            moves.append("special rhineland")
        return moves + specials.renounce_moves(position, power)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb in DOMAINS:
            play.position.operation = orders.new_operation(play.position, step.side, Order.from_words(verb, *nouns))
            play.then(replace(step, name="muster"))
            return
        if verb == specials.RENOUNCE:
            play.again(step)
            specials.enact(play, verb)
            return

        play.again(step, less=1)
        if verb == "deploy":
            play.then(Step("deploy", step.side))
        elif verb == "build":
            production.build(play, step.side, nouns[0])
        else:
            specials.enact(play, nouns[0])


class Muster(Decision, id="muster"):
    """The attacker commits a task force, and any extra actions. The count is the actions that it has."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        operation = current_operation(position)
        moves = []
        for kinds in orders.task_forces(index, position, operation, step.count):
            spare_actions = step.count - orders.action_cost(operation, kinds)
            moves += [f"commit {'+'.join(kinds)} {extra}" for extra in range(spare_actions + 1)]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index = play.index
        position = play.position
        kinds = nouns[0].split("+")
        augmentation = int(nouns[1])
        operation = orders.with_attackers(index, position, current_operation(position), kinds, augmentation)
        position.operation = operation
        play.again(replace(step, name="actions"), less=orders.action_cost(operation, kinds) + augmentation)
        play.tell(operation.mission, operation.power, operation.origin, operation.target)

        if operation.atomic:
            position.bomb = "available"
        if operation.target in position.control:
            powers.stop_waiting(position, territory.friends(position, position.control[operation.target]), "trouble")
        if territory.is_country(index, position, operation.target):
            powers.provoke(play, politics.interested_rivals(index, position, operation.power, operation.target))
        play.then(*interception.steps(index, position, operation), Step("engage"))


@routine("engage")
def engage(play: Play, step: Step) -> None:
    """Lets each side add its support, and then starts the battle."""
    play.then(*fighters.step_for_each_side(current_operation(play.position), "support"), Step("join-battle"))
