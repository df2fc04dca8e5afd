"""Seating a round: pairing everyone who is waiting, and the changes that an organiser makes by hand."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Fixture
from maproom.core.tournament import armies, orders, pairing
from maproom.core.tournament.book import PlayerId, Round, Seats, Table
from maproom.core.tournament.briefings import new_table, table_with_answers
from maproom.core.tournament.shares import share_out_games
from maproom.core.tournament.table_numbers import number_battles
from maproom.core.tournament.tournament import Tournament


def require_open_round(tournament: Tournament) -> Round:
    """Returns the open round. Raises MaproomError if there is none."""
    if tournament.open_round is None:
        raise MaproomError("no round is being played")
    return tournament.open_round


def battles_to_seat(tournament: Tournament) -> Sequence[Fixture]:
    """Returns the battles of the round that is being paired or played. Raises MaproomError if the map has none."""
    if not tournament.in_rounds or tournament.stage not in ("pairing", "playing"):
        raise MaproomError("there is no round to seat: the map has no battles ready")
    return tournament.campaign.fixtures(tournament.match.state)


# Pairing a round


def proposed_shares(tournament: Tournament) -> dict[str, int]:
    """Returns how many tables each battle should have, by its key, once the waiting players are seated."""
    games = len(tournament.players_to_pair) // 2
    battles = battles_to_seat(tournament)
    weights = {key: ground.weight for key, ground in armies.grounds(tournament).items()}
    return share_out_games(battles, games, orders.priority_areas(tournament), _tables_per_battle(tournament), weights)


def pair_round(tournament: Tournament, shares: Mapping[str, int] | None = None, *, afresh: bool = False) -> Tournament:
    """Pairs everyone who has no game, and opens the round if need be. No seated game or pinned bye is touched.

    `shares` is the number of tables that each battle is to end up with; by default, `proposed_shares`.
    Whoever is left over gets a bye only if the round is being paired for the first time, or `afresh`.

    Raises MaproomError if the map has no battles ready, if the shares don't add up, or if there is nothing to do
    for a lone player.
    """
    gives_bye = afresh or tournament.open_round is None
    if shares is None:
        shares = proposed_shares(tournament)
    battles = _battles_of_new_tables(tournament, shares)
    games = len(tournament.players_to_pair) // 2
    if len(battles) != games:
        raise MaproomError(f"there are players for {counted(games, 'more table')}, not {len(battles)}")
    if len(tournament.players_to_pair) == 1 and not gives_bye:
        raise MaproomError(_lone_player_refusal(tournament))

    round_ = tournament.open_round or _new_round(tournament)
    tables, left_over = _pair_waiting(tournament, battles)
    log_lines = [_describe_table(tournament, table) for table in tables]
    byes = _byes_to_keep(tournament, round_)
    if left_over is not None and (gives_bye or left_over in round_.byes):
        byes.append(left_over)
        log_lines.append(f"{tournament.names[left_over]} has a bye.")
    summary = f"Round {round_.number}: {counted(games, 'table')} paired."
    log_lines.append(" ".join([summary, *armies.missed_aims(tournament, tables)]))
    return tournament.with_round(round_.with_byes(byes)).with_tables(*tables).with_log(*log_lines)


def _lone_player_refusal(tournament: Tournament) -> str:
    (alone,) = tournament.players_to_pair
    refusal = f"only {tournament.names[alone.id]} is free: give a bye or a second game, with e on the name or a table"
    with_pinned_bye = [tournament.names[player.id] for player in tournament.waiting_players if player != alone]
    if with_pinned_bye:
        return f"{refusal}; or take away the bye that was given to {series(with_pinned_bye)}"
    return refusal


def _byes_to_keep(tournament: Tournament, round_: Round) -> list[PlayerId]:
    """Returns the byes of the players who are not about to be paired."""
    to_pair = {player.id for player in tournament.players_to_pair}
    return [player_id for player_id in byes_of(tournament, round_) if player_id not in to_pair]


def byes_of(tournament: Tournament, round_: Round) -> list[PlayerId]:
    """Returns who has a bye in a round. A player who drops out before it is first closed loses theirs."""
    if round_.verdicts is not None or round_.reopened:
        return list(round_.byes)
    return [player_id for player_id in round_.byes if not tournament.players[player_id].dropped]


def _tables_per_battle(tournament: Tournament) -> Counter[str]:
    return Counter(table.fixture.key for table in tournament.live_tables)


def _battles_of_new_tables(tournament: Tournament, shares: Mapping[str, int]) -> list[Fixture]:
    """Returns each battle once for every table that it lacks of its share."""
    seated = _tables_per_battle(tournament)
    battles = []
    for fixture in battles_to_seat(tournament):
        tables_lacking = shares.get(fixture.key, 0) - seated[fixture.key]
        battles += [fixture] * tables_lacking
    return battles


def _new_round(tournament: Tournament) -> Round:
    return Round(
        number=tournament.round_number,
        turn=tournament.scene.progress.turn_label,
        at=tournament.match.length,
        fixtures=tuple(battles_to_seat(tournament)),
    )


def _pair_waiting(tournament: Tournament, battles: Sequence[Fixture]) -> tuple[list[Table], PlayerId | None]:
    """Returns a new table for each of `battles`, and the player who is left over, if any is."""
    history = pairing.History(tournament)
    random = tournament.random(f"pairing/{tournament.book.serial}")
    numbered = number_battles(tournament, battles)
    grounds = armies.grounds(tournament)
    hall = {number: grounds[fixture.key] for number, fixture in numbered.items()}
    seated = pairing.seat_players(history, tournament.players_to_pair, hall, random)

    tables: list[Table] = []
    for number, fixture in numbered.items():
        tables.append(new_table(tournament, number, fixture, seated.games[number], ids_taken=len(tables)))
    return tables, seated.left_over


def clear_unpinned_tables(tournament: Tournament) -> Tournament:
    """Removes every table that is not settled, so that its players can be paired again.

    Raises MaproomError if no round is open.
    """
    round_ = require_open_round(tournament)
    cleared = [table for table in tournament.live_tables if not _is_settled(table)]
    log_line = f"Round {round_.number}: {counted(len(cleared), 'table')} cleared."
    return tournament.without_tables(cleared).with_log(log_line)


def _is_settled(table: Table) -> bool:
    """Whether it is pinned, finished or claimed, or its players have agreed their points."""
    return bool(table.pinned or table.outcome or table.claim or table.points)


def unpair(tournament: Tournament) -> Tournament:
    """Takes the whole round back, so that the plans on the map can be changed.

    Raises MaproomError if no round is open, or if it has any result.
    """
    round_ = require_open_round(tournament)
    if any(table.outcome for table in tournament.live_tables):
        raise MaproomError("this round has results: clear them first")
    earlier_rounds = tournament.book.rounds[:-1]
    tournament = tournament.without_tables(tournament.live_tables).with_changes(rounds=earlier_rounds, clock=None)
    return tournament.with_log(f"Round {round_.number} is unpaired.")


# Changes by hand


def add_table(tournament: Tournament, key: str, seats: Seats) -> Tournament:
    """Adds a pinned table to the battle that has this key. A player may have more than one game in a round.

    Raises MaproomError if the open round has no such battle, or if the seats don't hold two different players.
    """
    fixture = _find_battle(tournament, key)
    tournament.check_seats(seats)
    (number,) = number_battles(tournament, [fixture])
    table = replace(new_table(tournament, number, fixture, seats), pinned=True)
    tournament = _cancel_byes_of_seated(tournament.with_tables(table))
    return tournament.with_log(f"Added by hand. {_describe_table(tournament, table)}")


def remove_table(tournament: Tournament, table_id: int) -> Tournament:
    """Removes a table. A player whose opponent has dropped out gets a bye. Raises MaproomError if it has a result."""
    table = tournament.unplayed_table(table_id)
    tournament = tournament.without_tables([table]).with_log(f"Removed. {_describe_table(tournament, table)}")
    player_ids = table.seats.values()
    if any(tournament.players[player_id].dropped for player_id in player_ids):
        stranded = [player for player in tournament.waiting_players if player.id in player_ids]
        for player in stranded:
            tournament = set_bye(tournament, player.id, True, pinned=False)
    return tournament


def swap(tournament: Tournament, table_id: int, side: Side, newcomer: PlayerId) -> Tournament:
    """Gives the newcomer a seat at a table. Whoever had it takes the newcomer's seat or bye.

    Raises MaproomError if the table has a result, or if someone would have to play themselves.
    """
    table = tournament.unplayed_table(table_id)
    leaver = table.seats[side]
    replacements = {leaver: tournament.player(newcomer).id, newcomer: leaver}

    affected = [table]
    newcomers_tables = _unfinished_tables_of(tournament, newcomer)
    if newcomers_tables and table not in newcomers_tables:
        affected.append(newcomers_tables[0])
    reseated = [_reseat(tournament, old_table, replacements) for old_table in affected]
    tournament = tournament.with_tables(*reseated)

    round_ = tournament.open_round
    if round_:
        swapped = replace(
            round_,
            byes=tuple(replacements.get(player_id, player_id) for player_id in round_.byes),
            pinned_byes=tuple(replacements.get(player_id, player_id) for player_id in round_.pinned_byes),
        )
        byes = [player_id for player_id in swapped.byes if not tournament.players[player_id].dropped]
        tournament = _cancel_byes_of_seated(tournament.with_round(swapped.with_byes(byes)))
    return tournament.with_log(f"{tournament.names[leaver]} and {tournament.names[newcomer]} change places.")


def _unfinished_tables_of(tournament: Tournament, player_id: PlayerId) -> list[Table]:
    return [table for table in tournament.live_tables if player_id in table.seats.values() and table.outcome is None]


def _reseat(tournament: Tournament, table: Table, replacements: Mapping[PlayerId, PlayerId]) -> Table:
    """Returns the table with these players replaced, and without any result that the old ones sent in.

    Points that were agreed stand only between the same two players.
    """
    seats = {side: replacements.get(player_id, player_id) for side, player_id in table.seats.items()}
    tournament.check_seats(seats)
    points = table.points if set(seats.values()) == set(table.seats.values()) else None
    return replace(table, seats=seats, lent=tournament.lent_sides(seats), claim=None, points=points)


def move_table(tournament: Tournament, table_id: int, key: str) -> Tournament:
    """Moves a table and its players to the battle that has this key. A finished game keeps its mission.

    Raises MaproomError if the table's round is closed, or has no such battle.
    """
    table = tournament.table(table_id)
    if not tournament.is_live(table):
        raise MaproomError("that table's round is closed")
    moved = replace(table, fixture=_find_battle(tournament, key))
    if table.outcome is None:
        moved = table_with_answers(tournament, moved, table.answers)
    return tournament.with_tables(moved).with_log(f"{tournament.table_name(table)} moves to {moved.fixture.title}.")


def set_pinned(tournament: Tournament, table_id: int, pinned: bool) -> Tournament:
    """Sets whether `unseat` keeps a table. Raises MaproomError if it has a result."""
    table = replace(tournament.unplayed_table(table_id), pinned=pinned)
    status = "pinned" if pinned else "unpinned"
    return tournament.with_tables(table).with_log(f"{tournament.table_name(table)} is {status}.")


def set_bye(tournament: Tournament, player_id: PlayerId, bye: bool, *, pinned: bool = True) -> Tournament:
    """Gives a player a bye in the open round, or takes it away. Unless it is `pinned`, pairing may give them a game.

    Raises MaproomError if no round is open, or to give a bye to someone who has a game or has dropped out.
    """
    round_ = require_open_round(tournament)
    player = tournament.player(player_id)
    name = tournament.names[player_id]
    if bye and player.dropped:
        raise MaproomError(f"{name} has dropped out")
    if bye and player_id in tournament.seated:
        raise MaproomError(f"{name} has a game")

    round_ = round_.with_byes(other for other in round_.byes if other != player_id)
    if bye:
        round_ = round_.with_byes([*round_.byes, player_id])
    if bye and pinned:
        round_ = replace(round_, pinned_byes=(*round_.pinned_byes, player_id))
    log_line = f"{name} has a bye." if bye else f"{name} has no bye."
    return tournament.with_round(round_).with_log(log_line)


def _find_battle(tournament: Tournament, key: str) -> Fixture:
    for fixture in require_open_round(tournament).fixtures:
        if fixture.key == key:
            return fixture
    raise MaproomError("this round has no such battle")


def _cancel_byes_of_seated(tournament: Tournament) -> Tournament:
    round_ = require_open_round(tournament)
    byes = tuple(player_id for player_id in round_.byes if player_id not in tournament.seated)
    return tournament.with_round(round_.with_byes(byes))


def _describe_table(tournament: Tournament, table: Table) -> str:
    return f"{tournament.table_name(table)}, {table.fixture.area}: {tournament.describe_seats(table.seats)}."
