"""What a general thinks things are worth. Only the ratios of the worths and costs matter."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    """One side's weights. `fitted_doctrines.py` has their values."""

    # Targets
    hit: float
    """A hit on any enemy unit."""
    city_hit: float
    """More for a hit on a city's defenders, divided by the hits that they have left."""
    push: float
    """More for driving out the only unit in an area."""
    aim_target: float
    """More for a hit in an area that the aim is to take."""
    off_aim: float
    """The share of its worth that a hit loses, for each area by which it is wide of those."""

    # Standing beside the enemy
    attack_now: float
    """The share of an attack's worth that counts, if the side's attacks are still to come."""
    attack_later: float
    """The share that counts for an attack next turn, by when the enemy may have gone."""
    second_rank: float
    """The share that counts for the rear unit, which may break through."""
    exposure: float
    """The cost of each hit that the enemy can be expected to give."""
    trap: float
    """More, for each hit that the units have left, where they could not retreat."""

    # Holding ground
    city: float
    """Keeping a city through the enemy's next turn."""
    approach: float
    """The hits expected from each neighbouring area that the enemy has yet to move into."""
    raid: float
    """The chance that an empty city falls to an enemy two areas away."""
    garrison: float
    """The lasting worth of a garrison in a city near the enemy, by the root of the hits that it has left."""
    screen: float
    """Holding an area near the enemy, for each friendly city beside it."""
    line: float
    """Holding any area near the enemy."""
    aim_line: float
    """Holding an area that the aim is to keep."""
    capture: float
    """Taking a city now, rather than later."""
    ground: float
    """Taking an area that is not a city."""
    unsupplied: float
    """The cost of standing out of supply."""

    # The cost of what the enemy's next move could reach
    open_city: float
    open_ground: float
    open_flank: float
    """Each area from which it could attack."""

    # The cost of being far away, for each area of distance and each point of a unit's rating
    from_enemy: float
    from_city: float
    """From the nearest city that is still to be taken."""
    from_aim: float

    # Habits
    first_attack: float
    """It attacks before it moves if it has this many attacks ready, for each that moving first might give it."""
    support: float
    """The support markers that it spends in a turn, as a share of what would last evenly to the end."""
    contest: float
    """The share of turns in which it contests the air."""
    fighters: float
    """The share of its air units that are then fighters, on average."""
