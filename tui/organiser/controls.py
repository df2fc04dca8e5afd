"""Running the room from the keyboard: orders, the clock, printing and the event's settings."""

from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.engine.match import Dice
from maproom.core.extensions.campaign import Missions
from maproom.core.tournament import controls, open_play, orders, players, rounds
from maproom.core.tournament.book import Settings
from maproom.tui.organiser import status
from maproom.tui.organiser.open_tournament import OpenTournament, now
from maproom.tui.organiser.wall import Wall
from maproom.tui.screens import navigation
from maproom.tui.screens.choices import home_and_quit
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import DICE_ROW
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice

_MISSIONS: dict[Missions, str] = {"rolled": "Rolled", "plans": "Battle Plans", "chosen": "Chosen or agreed"}
_EXTRA_MINUTES = 5


async def orders_menu(opened: OpenTournament) -> None:
    tournament, choices = opened.tournament, []
    for side in tournament.match.game.sides:
        given = orders.orders_of(tournament, side)
        marked = f"; priority {series(given.priorities) or 'not marked'}" * tournament.in_rounds
        label, detail = (
            f"{tournament.side_name(side)} High Command",
            ("Plan written" if given.plan else "No plan") + marked,
        )
        choices.append(Choice(side[0], label, partial(give_orders, opened, side), detail))
    await opened.show(Dialog("Orders", choices))


async def give_orders(opened: OpenTournament, side: Side) -> None:
    tournament = opened.tournament
    areas = {area.id: area for area in tournament.presenter.map.areas}
    battles = {f"{s.id} {areas[s.id].name} ({areas[s.id].vp} VP)": s.id for s in tournament.scene.spaces if s.contested}
    if not (battles and tournament.in_rounds):
        await _write_plan(opened, side)
        return

    def submit(values: Values) -> Action:
        opened.enter(
            lambda tournament: orders.mark_priorities(
                opened.check_command(tournament, side), side, [area for area, marked in values.items() if marked]
            )
        )
        return opened.guarded(partial(_write_plan, opened, side))

    rows = [Row(area, label, {"": "-", "yes": "Priority"}) for label, area in battles.items()]
    values = {area: "yes" for area in battles.values() if area in orders.orders_of(tournament, side).priorities}
    note = "Every battle gets a table. The rest go to the priority areas. Space marks one."
    await opened.show(
        Form(
            f"{tournament.side_name(side)} priority areas",
            rows,
            submit,
            values=values,
            note=note,
            verb="on to the plan",
        )
    )


async def _write_plan(opened: OpenTournament, side: Side) -> None:
    from maproom.tui.screens.dialogs.writer import Writer  # its text editor is slow to import

    def save(plan: str) -> None:
        opened.enter(lambda tournament: orders.write_plan(opened.check_command(tournament, side), side, plan))

    name, plan = (
        opened.tournament.side_name(side),
        orders.orders_of(opened.check_command(opened.tournament, side), side).plan,
    )
    note = f"For {name} commanders only: it is printed on a sheet of its own."
    await opened.show(Writer(f"{name} battle plan", note, plan, orders.PLAN_LIMIT, save))


async def clock_menu(opened: OpenTournament) -> None:
    tournament = opened.tournament
    going = tournament.book.clock is not None and not status.is_paused(tournament)

    def setting(running: bool, minutes: int = 0) -> Action:
        return opened.action(
            lambda tournament: controls.set_clock(tournament, now(), running=running, add=60 * minutes)
        )

    choices = [
        Choice("c", "Pause" if going else "Start", setting(not going)),
        Choice("m", f"{_EXTRA_MINUTES} minutes more", setting(going, _EXTRA_MINUTES)),
        Choice("l", f"{_EXTRA_MINUTES} minutes less", setting(going, -_EXTRA_MINUTES)),
        Choice("r", "Reset", opened.action(controls.reset_clock)),
    ]
    await opened.show(Dialog("Clock", choices, f"A round is {counted(tournament.book.settings.minutes, 'minute')}."))


async def print_sheets(opened: OpenTournament) -> None:
    from maproom.saves import printouts

    index, *_ = printouts.write_all(opened.tournament, opened.file.print_folder)
    opened.tell(
        "The sheets are beside the event on the server: its owner can print them."
        if opened.by
        else f"To print, open in a browser: {index}"
    )


def settings_rows(*, in_rounds: bool) -> list[Row]:
    missions = Row("missions", "Missions", {str(key): label for key, label in _MISSIONS.items()})
    return [
        Row("name", "Name"),
        Row("points", "Points a side", limit=4),
        *[missions] * in_rounds,
        Row("minutes", "Round, minutes", limit=4),
        DICE_ROW,
    ]


def settings_values(settings: Settings) -> Values:
    numbers = {"points": str(settings.points), "minutes": str(settings.minutes)}
    return {"name": settings.name, "missions": settings.missions, "dice": settings.dice, **numbers}


def settings_from(values: Values) -> Settings:
    points, minutes = (
        int(text) if (text := values[label].strip()).isdecimal() else 0 for label in ("points", "minutes")
    )
    missions: Missions = next((key for key in _MISSIONS if key == values.get("missions")), "rolled")
    dice: Dice = "typed" if values["dice"] == "typed" else "seeded"
    return controls.checked(Settings(name=values["name"], points=points, missions=missions, minutes=minutes, dice=dice))


async def _settings(opened: OpenTournament) -> None:
    def submit(values: Values) -> None:
        opened.enter(lambda tournament: controls.change_settings(tournament, settings_from(values)))

    tournament = opened.tournament
    rows, values = settings_rows(in_rounds=tournament.in_rounds), settings_values(tournament.book.settings)
    await opened.show(
        Form(
            "Settings",
            rows,
            submit,
            values=values,
            note="A change applies to the games still being played too."
            + f"\nSaved in {opened.file.path}" * (not opened.by),
        )
    )


async def main_menu(opened: OpenTournament) -> None:
    tournament = opened.tournament
    choices = [
        Choice("b", "Back to the console"),
        Choice("s", "Settings", partial(_settings, opened)),
        Choice("r", "Rules", partial(opened.navigator.go, navigation.Rules(tournament.match.game))),
    ]
    if rounds.can_reopen(tournament):
        cost = "Its results stay. The moves on the map since it was closed must be made again."
        choices.append(
            Choice(
                "o", "Reopen the last round", opened.confirmed("Reopen the round?", cost, "Reopen it", rounds.reopen)
            )
        )
    elif tournament.book.starting:
        choices.append(Choice("x", "Call off the game being started", opened.action(open_play.call_off_start)))
    elif open_play.ended_early(tournament):
        choices.append(Choice("o", "Go on with the campaign", opened.action(open_play.resume)))
    elif not tournament.in_rounds and tournament.stage != "over":
        cost = "The map decides it as it stands. Games that are open count for nothing."
        choices.append(
            Choice("e", "End the campaign early", opened.confirmed("End the campaign?", cost, "End it", open_play.end))
        )
    if logins := opened.user.club_logins:
        choices.append(
            Choice("l", "Link logins to players by name", opened.action(lambda e: players.link_by_name(e, logins)))
        )
    choices += [
        Choice("w", "Wall display", lambda: opened.show(Wall(opened, "console"))),
        *home_and_quit(opened.navigator),
    ]
    await opened.show(Dialog("Menu", choices, "Every entry is saved, so you can leave at any time."))
