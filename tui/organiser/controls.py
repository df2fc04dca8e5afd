"""Running the room from the keyboard: orders, the clock, printing and the event's settings."""

from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.engine.match import Dice
from maproom.core.extensions.campaign import Missions
from maproom.core.tournament import controls, open_play, orders, players, rounds
from maproom.core.tournament.book import Settings
from maproom.tui.organiser import status
from maproom.tui.organiser.open_tournament import Office, now
from maproom.tui.organiser.wall import Wall
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.new_game import DICE_ROW
from maproom.tui.widgets.menu import Choice, Deed

_MISSIONS: dict[Missions, str] = {"rolled": "Rolled", "plans": "Battle Plans", "chosen": "Chosen or agreed"}
_EXTRA_MINUTES = 5


async def orders_menu(office: Office) -> None:
    event, choices = office.event, []
    for side in event.match.game.sides:
        given = orders.orders_of(event, side)
        marked = f"; priority {series(given.priorities) or 'not marked'}" * event.in_rounds
        label, detail = f"{event.side_name(side)} High Command", ("Plan written" if given.plan else "No plan") + marked
        choices.append(Choice(side[0], label, partial(give_orders, office, side), detail))
    await office.show(Dialog("Orders", choices))


async def give_orders(office: Office, side: Side) -> None:
    event = office.event
    areas = {area.id: area for area in event.presenter.map.areas}
    battles = {f"{s.id} {areas[s.id].name} ({areas[s.id].vp} VP)": s.id for s in event.scene.spaces if s.contested}
    if not (battles and event.in_rounds):
        await _write_plan(office, side)
        return

    def submit(values: Values) -> Deed:
        office.enter(
            lambda event: orders.mark_priorities(
                office.check_command(event, side), side, [battles[k] for k, v in values.items() if v]
            )
        )
        return office.guarded(partial(_write_plan, office, side))

    rows = [Row(label, {"": "-", "yes": "Priority"}) for label in battles]
    values = {label: "yes" for label, area in battles.items() if area in orders.orders_of(event, side).priorities}
    note = "Every battle gets a table. The rest go to the priority areas. Space marks one."
    await office.show(
        Form(f"{event.side_name(side)} priority areas", rows, submit, values=values, note=note, verb="on to the plan")
    )


async def _write_plan(office: Office, side: Side) -> None:
    from maproom.tui.screens.dialogs.writer import Writer  # its text editor is slow to import

    def save(plan: str) -> None:
        office.enter(lambda event: orders.write_plan(office.check_command(event, side), side, plan))

    name, plan = office.event.side_name(side), orders.orders_of(office.check_command(office.event, side), side).plan
    note = f"For {name} commanders only: it is printed on a sheet of its own."
    await office.show(Writer(f"{name} battle plan", note, plan, orders.PLAN_LIMIT, save))


async def clock_menu(office: Office) -> None:
    event = office.event
    going = event.book.clock is not None and not status.is_paused(event)

    def setting(running: bool, minutes: int = 0) -> Deed:
        return office.deed(lambda event: controls.set_clock(event, now(), running=running, add=60 * minutes))

    choices = [
        Choice("c", "Pause" if going else "Start", setting(not going)),
        Choice("m", f"{_EXTRA_MINUTES} minutes more", setting(going, _EXTRA_MINUTES)),
        Choice("l", f"{_EXTRA_MINUTES} minutes less", setting(going, -_EXTRA_MINUTES)),
        Choice("r", "Reset", office.deed(controls.reset_clock)),
    ]
    await office.show(Dialog("Clock", choices, f"A round is {counted(event.book.settings.minutes, 'minute')}."))


async def print_sheets(office: Office) -> None:
    from maproom.saves import printouts

    index, *_ = printouts.write_all(office.event, office.file.print_folder)
    office.tell(
        "The sheets are beside the event on the server: its owner can print them."
        if office.by
        else f"To print, open in a browser: {index}"
    )


def settings_rows(*, in_rounds: bool) -> list[Row]:
    missions = Row("Missions", {str(key): label for key, label in _MISSIONS.items()})
    return [
        Row("Name"),
        Row("Points a side", limit=4),
        *[missions] * in_rounds,
        Row("Round, minutes", limit=4),
        DICE_ROW,
    ]


def settings_values(settings: Settings) -> Values:
    numbers = {"Points a side": str(settings.points), "Round, minutes": str(settings.minutes)}
    return {"Name": settings.name, "Missions": settings.missions, "Dice": settings.dice, **numbers}


def settings_from(values: Values) -> Settings:
    points, minutes = (
        int(text) if (text := values[label].strip()).isdecimal() else 0 for label in ("Points a side", "Round, minutes")
    )
    missions: Missions = next((key for key in _MISSIONS if key == values.get("Missions")), "rolled")
    dice: Dice = "typed" if values["Dice"] == "typed" else "seeded"
    return controls.checked(Settings(name=values["Name"], points=points, missions=missions, minutes=minutes, dice=dice))


async def _settings(office: Office) -> None:
    def submit(values: Values) -> None:
        office.enter(lambda event: controls.change_settings(event, settings_from(values)))

    event = office.event
    rows, values = settings_rows(in_rounds=event.in_rounds), settings_values(event.book.settings)
    await office.show(
        Form(
            "Settings",
            rows,
            submit,
            values=values,
            note="A change applies to the games still being played too."
            + f"\nSaved in {office.file.path}" * (not office.by),
        )
    )


async def main_menu(office: Office) -> None:
    event, app = office.event, office.app
    choices = [
        Choice("b", "Back to the console"),
        Choice("s", "Settings", partial(_settings, office)),
        Choice("r", "Rules", partial(app.show_rules, event.match.game)),
    ]
    if rounds.can_reopen(event):
        cost = "Its results stay. The moves on the map since it was closed must be made again."
        choices.append(
            Choice(
                "o", "Reopen the last round", office.confirmed("Reopen the round?", cost, "Reopen it", rounds.reopen)
            )
        )
    elif event.book.starting:
        choices.append(Choice("x", "Call off the game being started", office.deed(open_play.call_off_start)))
    elif open_play.ended_early(event):
        choices.append(Choice("o", "Go on with the campaign", office.deed(open_play.resume)))
    elif not event.in_rounds and event.stage != "over":
        cost = "The map decides it as it stands. Games that are open count for nothing."
        choices.append(
            Choice("e", "End the campaign early", office.confirmed("End the campaign?", cost, "End it", open_play.end))
        )
    if logins := app.logins:
        choices.append(
            Choice("l", "Link logins to players by name", office.deed(lambda e: players.link_by_name(e, logins)))
        )
    choices += [Choice("w", "Wall display", lambda: office.show(Wall(office, "console"))), *app.ways_out()[-2:]]
    await office.show(Dialog("Menu", choices, "Every entry is saved, so you can leave at any time."))
