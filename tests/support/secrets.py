"""For each game with secrets, how to change all that its rules hide from a viewer."""

from msgspec.structs import replace


def other_holdings(state, viewer):
    """As many cards, markers and plans as the others hold, but different ones. Plans are shown at the end."""

    def changed(held):
        return {side: things if side == viewer else ("?",) * len(things) for side, things in held.items()}

    plans = changed(state.plans) if state.agenda else state.plans
    return replace(state, hands=changed(state.hands), markers=changed(state.markers), plans=plans)


def other_units(state, viewer):
    """The hidden units become the strongest, with helicopters; and the others' stocks and allotments change."""
    hidden = [unit for unit in state.faces if unit not in state.revealed and unit[0].lower() != (viewer or "-")[0]]
    return replace(
        state,
        faces=state.faces | dict.fromkeys(hidden, "A5"),
        assets=state.assets | dict.fromkeys(hidden, "helicopter"),
        stock={side: stock if side == viewer else () for side, stock in state.stock.items()},
        allotted={side: number if side == viewer else 99 for side, number in state.allotted.items()},
    )


SECRETS = {"red-storm": other_units, "no-retreat": other_holdings}


def secrets_of(game):
    return SECRETS[game.scenario.game] if game.has_secrets else lambda state, viewer: state
