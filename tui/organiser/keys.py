"""The console's keys, and its help."""

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.status import next_step
from maproom.tui.screens.base import LIST_KEYS, Key
from maproom.tui.widgets.key_line import Keys

CONSOLE_KEYS = (
    Key(
        "n", "Next: do what the status line says, be it the map, pairing, closing a round or a new game", {"n": "next"}
    ),
    Key("←→, tab", "The other tabs", {"right,tab": "turn(1)", "left,shift+tab": "turn(-1)"}),
    Key("↑↓, page keys", "Move in the list", {**dict(LIST_KEYS), "home": "step(-99999)", "end": "step(99999)"}),
    Key(
        "0-9", "Find a table by its number, for Enter, b or e", {str(digit): f"find('{digit}')" for digit in range(10)}
    ),
    Key("/", "Find by name, or by any word in the list", {"slash": "find('')"}),
    Key("esc", "Stop finding", {"escape": "stop_finding", "backspace": "rub_out"}),
    Key("enter", "Enter or correct a table's result; edit a player", {"enter,space": "open"}),
    Key("e", "More for this table or player: swap, pin, move, remove, bye", {"e": "more"}),
    Key("b", "This table's briefing", {"b": "briefing"}),
    Key("d", "Drop this player, or bring them back", {"d": "drop"}),
    Key("a", "Add players by typing. A list can be pasted at any time", {"a": "add"}),
    Key("i", "Import a sign-up sheet", {"i": "import"}),
    Key("s", "Seating: late arrivals, pairing again, a table by hand", {"s": "seating"}),
    Key("o", "Orders: each High Command's priority areas and battle plan", {"o": "orders"}),
    Key("m", "The map", {"m": "map"}),
    Key("c", "The round clock", {"c": "clock"}),
    Key("p", "Write the sheets to print", {"p": "print"}),
    Key("?", "This help", {"question_mark": "help"}),
    Key("q", "Menu: settings, rules, reopen or end, quit", {"q": "menu"}),
)


def keys_for(tournament: Tournament, tab: str, *, picked: bool, finding: bool) -> Keys:
    opens = {"Tables": "result", "Players": "edit"}.get(tab) if picked else None
    if finding:
        return [("↑↓", "pick"), *[("enter", opens or "go to it")] * picked, ("esc", "stop")]
    here: Keys = {
        "Tables": [("0-9 /", "find"), ("b", "brief"), ("e", "edit")] * picked,
        "Players": [("a", "add"), ("i", "import"), *[("d", "drop"), ("/", "find")] * picked],
    }.get(tab, [("/", "find")])
    return [
        ("n", next_step(tournament)[1]),
        *([("enter", opens)] if opens else []),
        *here,
        ("←→", "tabs"),
        ("m", "map"),
        ("p", "print"),
        ("o", "orders"),
        *[("s", "seating")] * bool(tournament.open_round),
        ("c", "clock"),
        ("?", "help"),
        ("q", "menu"),
    ]


def guide(tournament: Tournament) -> list[Block]:
    steps = (
        (
            "The map (n or m). The High Commands retreat, march, place their arrows and commit troops.",
            "Orders (o). Each marks its priority areas, which get the spare tables, and writes a battle plan.",
            "Pair the round (n). Adjust the tables for each battle, then print (p) and start the clock (c).",
            "Results. Type a table's number or / and a name, Enter, the winner's letter, and the units lost.",
            "Close the round (n). The tallies go to the map, and an area with no game is rolled.",
        )
        if tournament.in_rounds
        else (
            "Start a game (n). Pick two players. They take the next pin, and place the arrow on the map.",
            "Its briefing (b) has the mission and the stakes. Any number of games can be open.",
            "Results. Type a pin's number or / and a name, Enter, and the winner's letter. The map follows.",
        )
    )
    return [
        Heading("Each turn" if tournament.in_rounds else "Each game"),
        *(Note(f"{number}. {step}") for number, step in enumerate(steps, 1)),
        Heading("At any time"),
        Note("Add, drop or edit players. Enter on any finished table corrects it, and first shows what would change."),
        Note("In the list of tables, ~ marks a player lent to the other side, and ! one who has dropped out."),
        Note("For the room, run maproom wall in a second terminal. Every entry is saved as it is made."),
    ]
