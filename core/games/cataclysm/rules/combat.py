"""Rolling an operation's combats: any air combat, and then the main one."""

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.rules import battle, dice, fighters, interception
from maproom.core.games.cataclysm.rules.dice import CombatPools
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.games.cataclysm.rules.fighters import current_operation, domain_in, fighting
from maproom.core.games.cataclysm.rules.steps import Play, Roll, routine
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import ROLES, Domain, power_of


@routine("join-battle")
def join_battle(play: Play, step: Step) -> None:
    """Starts the battle. If both sides have brought air forces to a land or sea battle, those fight first."""
    operation = current_operation(play.position)
    play.then(Step("main-combat"), Step("aftermath"))
    if operation.domain != "air" and all(fighting(operation, role, "air") for role in ROLES):
        play.then(battle.combat_step("air"))


@routine("main-combat")
def begin_main_combat(play: Play, step: Step) -> None:
    """Settles who has air superiority, and whether a militia defends."""
    operation = current_operation(play.position)
    superiority = battle.air_superiority(
        fighters.total_steps(operation, "attacker", "air"), fighters.total_steps(operation, "defender", "air")
    )
    militia = not fighting(operation, "defender", operation.domain)
    play.position.operation = replace(operation, superiority=superiority, militia=militia)
    play.then(battle.combat_step(operation.domain))


class Combat(Roll, id="combat"):
    """Rolls a combat, one die at a time. The attacker's dice come first."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        position = play.position
        operation = current_operation(position)
        domain = domain_in(step)
        rolled = (*operation.dice, die)
        if len(rolled) == dice.dice_in_combat(battle.circumstances(play.index, position, operation, domain)):
            pools = battle.dice_pools(play.index, position, operation, domain, Supply(play.index, position))
            position.operation = replace(operation, dice=())
            _resolve(play, domain, pools, rolled)
        else:
            position.operation = replace(operation, dice=rolled)
            play.again(step)


def _resolve(play: Play, domain: Domain, pools: CombatPools, rolled: tuple[int, ...]) -> None:
    """Logs a combat whose dice are all rolled, and puts its losses on the agenda."""
    attacker_dice = rolled[: pools.attacker.dice]
    defender_dice = rolled[pools.attacker.dice :]
    play.tell(_event(play, domain, pools, attacker_dice, defender_dice))

    attacker_score = dice.score(attacker_dice, pools.attacker.modifier)
    defender_score = dice.score(defender_dice, pools.defender.modifier)
    result = dice.losses(attacker_score, defender_score)
    outcome = "tie" if result == dice.TIE else "defeat"
    beaten = [role for role in ROLES if result.of(role)]
    play.then(*(Step("beaten", count=result.of(role), subject=(role, domain, outcome)) for role in beaten))


def _event(
    play: Play, domain: Domain, pools: CombatPools, attacker_dice: tuple[int, ...], defender_dice: tuple[int, ...]
) -> Fought:
    operation = current_operation(play.position)
    attackers = tuple(fighter.unit for fighter in fighting(operation, "attacker", domain))
    defenders = tuple(fighter.unit for fighter in fighting(operation, "defender", domain))
    defending_power = power_of(defenders[0]) if defenders else operation.foe
    area = operation.target
    if fighters.is_interception(operation, domain):
        area = interception.invasion_sea(play.index, play.position, operation)
    return Fought(
        mission=operation.mission,
        domain=domain,
        target=area,
        powers=(power_of(attackers[0]), defending_power),
        units=(attackers, defenders),
        pools=pools,
        dice=(attacker_dice, defender_dice),
    )
