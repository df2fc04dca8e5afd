"""The players' armies, and the ground that they are given to fight on."""

from collections.abc import Sequence

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Ground, Nearness, TurnCampaign
from maproom.core.tournament.book import Player, PlayerId, Table
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament


def describe_army(player: Entrant | Player) -> str:
    """Returns their nation and list, as in "British: Rifle Company"; "" if neither is known."""
    if player.nation and player.army_list and not player.army_list.startswith(player.nation):
        return f"{player.nation}: {player.army_list}"
    return player.army_list or player.nation or ""


def nation_sides(tournament: Tournament) -> dict[str, Side]:
    """Returns the side of each nation that the scenario knows, by its name."""
    return {nation: side.id for side in tournament.scenario.sides_with_nations() for nation in side.nations}


def grounds(tournament: Tournament) -> dict[str, Ground]:
    """Returns the ground of each battle of the round being paired or played, by its key; none in open play."""
    campaign = tournament.campaign
    if not isinstance(campaign, TurnCampaign):
        return {}
    state = tournament.match.state
    return {fixture.key: campaign.ground(state, fixture) for fixture in campaign.fixtures(state)}


def was_fortified(tournament: Tournament, table: Table) -> bool:
    """Whether a table's battle was for a fortified line. That is not known once a rewind has taken the battle away."""
    campaign = tournament.campaign
    state = tournament.match.state_at(table.at) if table.on_map else None
    if state is None or not isinstance(campaign, TurnCampaign) or table.fixture not in campaign.fixtures(state):
        return False
    return campaign.ground(state, table.fixture).is_fortified


def last_at_fortifications(tournament: Tournament) -> set[PlayerId]:
    """Returns the players who fought for a fortified line in the round before this."""
    player_ids: set[PlayerId] = set()
    for table in tournament.tables_of(tournament.round_number - 1):
        if was_fortified(tournament, table):
            player_ids.update(table.seats.values())
    return player_ids


def nearness(player: Player, side: Side, ground: Ground) -> Nearness:
    """Returns how near a player's army is to its nation's troops. One that may fight anywhere is always with them."""
    return ground.nearness.get((side, player.nation or ""), Nearness.WITH_THEM)


def missed_aims(tournament: Tournament, tables: Sequence[Table]) -> list[str]:
    """Returns a sentence for each way in which these tables of the open round aren't where their players should be."""
    by_key = grounds(tournament)
    veterans = last_at_fortifications(tournament)
    away: dict[tuple[Side, str], list[str]] = {}
    fortified_again = []
    for table in tables:
        ground = by_key[table.fixture.key]
        for side, player_id in table.seats.items():
            player = tournament.players[player_id]
            name = tournament.names[player_id]
            distance = nearness(player, side, ground)
            if player.nation and distance != Nearness.WITH_THEM:
                place = "next to them" if distance == Nearness.BESIDE_THEM else table.fixture.area
                away.setdefault((side, player.nation), []).append(f"{name} ({place})")
            if ground.is_fortified and player_id in veterans:
                fortified_again.append(name)

    sentences = []
    for (side, nation), names in away.items():
        if any(ground.nearness[side, nation] == Nearness.WITH_THEM for ground in by_key.values()):
            sentences.append(f"No table is left with the {nation} troops for {series(names)}.")
        else:
            sentences.append(
                f"No {nation} troops are in a battle, so {nation} armies fight elsewhere: {series(names)}."
            )
    if fortified_again:
        sentences.append(f"At a fortified line twice running, for want of other games: {series(fortified_again)}.")
    return sentences
