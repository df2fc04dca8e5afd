"""The players' armies, and the ground that they are given to fight on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Ground, Nearness, TurnCampaign
from maproom.core.tournament.book import Player, PlayerId, Table
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament

_MOST_NAMED = 3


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


def room_with_troops(tournament: Tournament, shares: Mapping[str, int]) -> list[str]:
    """Returns a sentence for each nation whose armies outnumber the tables that these shares give its troops."""
    by_key = grounds(tournament)
    playing = [player for player in tournament.book.players if not player.dropped]
    sentences = []
    for side, nation in sorted(nations_with_a_place(tournament)):
        army_count = sum(player.nation == nation and player.side in (side, None) for player in playing)
        with_troops = [key for key, ground in by_key.items() if ground.nearness[side, nation] == Nearness.WITH_THEM]
        table_count = sum(shares[key] for key in with_troops)
        if with_troops and army_count > table_count:
            tables = counted(table_count, "table")
            sentences.append(f"{nation} armies: {army_count}, for {tables} with their troops in {series(with_troops)}.")
    return sentences


def nations_with_a_place(tournament: Tournament) -> set[tuple[Side, str]]:
    """Returns the side and name of each nation whose armies should fight where its troops are."""
    return {nation for ground in grounds(tournament).values() for nation in ground.nearness}


def missed_aims(tournament: Tournament, tables: Sequence[Table]) -> list[str]:
    """Returns a sentence for each way in which these tables of the open round aren't where their players should be."""
    by_key = grounds(tournament)
    veterans = last_at_fortifications(tournament)
    away: dict[tuple[Side, str], list[str]] = defaultdict(list)
    fortified_again = []
    for table in tables:
        ground = by_key[table.fixture.key]
        for side, player_id in table.seats.items():
            player = tournament.players[player_id]
            name = tournament.names[player_id]
            if player.nation and nearness(player, side, ground) != Nearness.WITH_THEM:
                away[side, player.nation].append(f"{name} ({table.fixture.area})")
            if ground.is_fortified and player_id in veterans:
                fortified_again.append(name)

    sentences = []
    for (side, nation), names in away.items():
        if any(ground.nearness[side, nation] == Nearness.WITH_THEM for ground in by_key.values()):
            sentences.append(f"No table is left with the {nation} troops for {_first_few(names)}.")
        else:
            sentences.append(f"No {nation} troops are in a battle, so their armies fight as near as they can.")
    if fortified_again:
        sentences.append(f"{_first_few(fortified_again)} must have a fortified line twice running.")
    return sentences


def _first_few(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return series(names)
    named = names[: _MOST_NAMED - 1]
    return series([*named, f"{len(names) - len(named)} more"])
