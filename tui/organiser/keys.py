"""The console's keys, and its help."""

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import tabs
from maproom.tui.organiser.status import next_step
from maproom.tui.screens.base import LIST_KEYS, Key
from maproom.tui.widgets.key_line import Keys

_WHOLE_LIST = 99999  # more rows than any list has
_LIST_ACTIONS = dict(LIST_KEYS) | {"home": f"step(-{_WHOLE_LIST})", "end": f"step({_WHOLE_LIST})"}
_DIGIT_ACTIONS = {digit: f"find_number('{digit}')" for digit in "0123456789"}

CONSOLE_KEYS = (
    Key(
        "n", "Next: do what the status line says, be it the map, pairing, closing a round or a new game", {"n": "next"}
    ),
    Key("←→, tab", "The other tabs", {"right,tab": "change_tab(1)", "left,shift+tab": "change_tab(-1)"}),
    Key("↑↓, page keys", "Move in the list", _LIST_ACTIONS),
    Key("0-9", "Find a table by its number, for Enter, b or e", _DIGIT_ACTIONS),
    Key("/", "Find by name, or by any word in the list", {"slash": "find_words"}),
    Key("esc", "Stop finding", {"escape": "stop_finding", "backspace": "delete_character"}),
    Key("enter", "Enter or correct a table's result; a player's history, and again to edit", {"enter,space": "open"}),
    Key("e", "More for this table or player: swap, pin, move, points, bye, link", {"e": "more"}),
    Key("b", "This table's briefing", {"b": "briefing"}),
    Key("d", "Drop this player, or bring them back", {"d": "drop"}),
    Key("a", "Add players by typing. A list can be pasted at any time", {"a": "add"}),
    Key("i", "Import a sign-up sheet", {"i": "import"}),
    Key("s", "Seating: late arrivals, pairing again, a table by hand", {"s": "seating"}),
    Key("o", "Orders: each High Command's priority areas and battle plan", {"o": "orders"}),
    Key("m", "The map", {"m": "map"}),
    Key("v", "Overrule: change the map, record a forfeit, add points, end the event", {"v": "overrule"}),
    Key("c", "The round clock", {"c": "clock"}),
    Key("p", "Write the sheets to print", {"p": "print"}),
    Key("w", "Start or stop the site, for the players' phones", {"w": "site"}),
    Key("?", "This help", {"question_mark": "help"}),
    Key("q", "Menu: settings, rules, reopen, quit", {"q": "menu"}),
)

_ENTER_LABELS = {tabs.TABLES: "result", tabs.PLAYERS: "history", tabs.STANDINGS: "history"}

_STEPS_OF_A_ROUND = (
    "The map (n or m). The High Commands retreat, march, place their arrows and commit troops.",
    "Orders (o). Each marks its priority areas, which get the spare tables, and writes a battle plan.",
    "Pair the round (n). Adjust the tables for each battle, then print (p) and start the clock (c).",
    "Results. Type a table's number or / and a name, Enter, the winner's letter, and the units lost.",
    "Close the round (n). The tallies go to the map, and an area with no game is rolled.",
)
_STEPS_OF_OPEN_PLAY = (
    "Start a game (n). Pick two players. They take the next pin, and place the arrow on the map.",
    "Its briefing (b) has the mission and the stakes. Any number of games can be open.",
    "Results. Type a pin's number or / and a name, Enter, and the winner's letter. The map follows.",
)


def keys_while_finding(tab: str, *, has_rows: bool) -> Keys:
    """Returns the key line for when a search is being typed."""
    if not has_rows:
        return [("↑↓", "pick"), ("esc", "stop")]
    return [("↑↓", "pick"), ("enter", _ENTER_LABELS.get(tab, "go to it")), ("esc", "stop")]


def keys_for_tab(tournament: Tournament, tab: str, *, has_rows: bool) -> Keys:
    """Returns the usual key line."""
    keys = [("n", next_step(tournament).key_label)]
    if has_rows and tab in _ENTER_LABELS:
        keys.append(("enter", _ENTER_LABELS[tab]))
    if tab == tabs.TABLES:
        if has_rows:
            keys += [("0-9 /", "find"), ("b", "brief"), ("e", "edit")]
    elif tab == tabs.PLAYERS:
        keys += [("a", "add"), ("i", "import")]
        if has_rows:
            keys += [("d", "drop"), ("/", "find")]
    else:
        keys.append(("/", "find"))
    keys += [("←→", "tabs"), ("m", "map"), ("p", "print"), ("o", "orders")]
    if tournament.open_round:
        keys.append(("s", "seating"))
    return [*keys, ("c", "clock"), ("?", "help"), ("q", "menu")]


def guide(tournament: Tournament) -> list[Block]:
    """Returns the first page of the help: how to run this kind of tournament."""
    steps = _STEPS_OF_A_ROUND if tournament.in_rounds else _STEPS_OF_OPEN_PLAY
    return [
        Heading("Each turn" if tournament.in_rounds else "Each game"),
        *(Note(f"{number}. {step}") for number, step in enumerate(steps, 1)),
        Heading("At any time"),
        Note("Add, drop or edit players. Enter on any finished table corrects it, and first shows what would change."),
        Note("You have the last word: v overrules the map, a game, the standings or the end of the event."),
        Note("In the list of tables, ~ marks a player lent to the other side, and ! one who has dropped out."),
        Note("For the room, w starts a site for phones. Run maproom wall in a second terminal for its QR code."),
    ]
