"""The game screen's keys, as data: the bindings and the help page are both made from this."""

from maproom.tui.screens.base import Key

SHORTCUT_KEYS = (
    Key("a", "Hand this phase to the staff; again, to let them finish it", {"a": "staff"}),
    Key("g", "Move the whole stack to the cursor", {"g": "stack"}),
    Key("y", "Always: give this answer now, and as a standing order", {"y": "always"}),
    Key("n", "See and change your standing orders", {"n": "orders"}),
    Key("f", "Break in: be asked at the next chance, whatever your orders", {"f": "break_in"}),
)

GAME_KEYS = (
    Key(
        "arrows",
        "Move to the next choice in that direction",
        {"left": "move(-1, 0)", "right": "move(1, 0)", "up": "move(0, -1)", "down": "move(0, 1)"},
    ),
    Key("tab, shift+tab", "Step through every choice", {"tab": "step(1)", "shift+tab": "step(-1)"}),
    Key("m", "Go between the choices on the map and those in the list", {"m": "switch"}),
    Key("enter, space", "Choose, play the move shown, or read on", {"enter": "choose", "space": "choose"}),
    Key("esc, backspace", "Go back one choice", {"escape": "back", "backspace": "back"}),
    Key("d", "Done: finish this step, or accept what is picked", {"d": "finish"}),
    Key("u", "Undo your last move, as far back as the dice or a secret", {"u": "undo"}),
    Key("h", "Hint: the computer's plan, and why; again, play it and hint", {"h": "hint"}),
    *SHORTCUT_KEYS,
    Key("e", "Estimate: try your plan many times over, or compare two", {"e": "estimate"}),
    Key(
        "0-9",
        "Pick a number, or the face of a real die; 0 is a d10's 10",
        {str(digit): f"digit('{digit}')" for digit in range(10)},
    ),
    Key("s", "Skip the rest of a report", {"s": "skip"}),
    Key("b", "Replay the last turn, step by step", {"b": "replay"}),
    Key("i", "Look at any area or troop", {"i": "browse"}),
    Key("j", "Jump to a troop or a place, by name", {"j": "jump"}),
    Key("k", "Cards and markers in full, and every panel", {"k": "read('Hand')"}),
    Key("z", "Shade zones of control or supply, in a game that has them", {"z": "overlay"}),
    Key("x", "Show or hide the hex numbers", {"x": "numbers"}),
    Key("o", "Overview of a map that scrolls", {"o": "overview"}),
    Key(
        "+, -",
        "Larger or smaller hexes; true ground or a plain grid",
        {"plus,equals_sign": "zoom(1)", "minus": "zoom(-1)"},
    ),
    Key(":", "Type a move; Tab completes it", {"colon": "type"}),
    Key("t", "Every troop, with all warnings", {"t": "read('Troops')"}),
    Key("l", "The whole log", {"l": "read('Log')"}),
    Key("v", "Review the game: replay, chart, costly decisions, dice", {"v": "review"}),
    Key("w", "What if: play on from here, in a sandbox", {"w": "what_if"}),
    Key("p", "Edit this position, and play from it", {"p": "edit"}),
    Key("r", "The rules", {"r": "rules"}),
    Key("?", "Help with the present step", {"question_mark": "read('Now')"}),
    Key("q", "Menu: save by name, load, or quit", {"q": "menu"}),
)
