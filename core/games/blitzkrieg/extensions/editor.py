"""Setting up Blitzkrieg France by hand, before a turn's arrows or before its marches."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from maproom.core.engine.english import series
from maproom.core.extensions.editor import Editor, Setting, numbers
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules import planning, sequence, strategic
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_STEPS = {"arrows": "The start of the turn", "march": "The marches, after the battles"}
_MANSTEIN = {"holds": "In force", "lifted": "Lifted"}
_FORTS = {"intact": "Fortified", "breached": "Fortified, but breached", "left": "Has left its forts"}


def _troop_setting(troop: str) -> str:
    return f"troop/{troop}"


class BlitzkriegEditor(Editor[State]):
    def __init__(self, game: GeneralsWargame) -> None:
        self._index, self._rules = game.index, game.index.scenario

    def draft(self, state: State) -> State:
        step = "march" if state.step in ("retreat", "march", "over") else "arrows"
        draft = replace(state, step=step, mover=GERMAN, came_from={}, spent=frozenset())
        at = {troop: area for troop, area in (state.at | state.came_from).items() if self._has_come(draft, troop)}
        return self._tidied(strategic.remove_markers(self._index, replace(draft, at=at), None))

    def flip(self, draft: State, space: str) -> State:
        return self._tidied(replace(draft, german_areas=draft.german_areas ^ {space}))

    def put(self, draft: State, counter: str, space: str | None) -> State:
        at = {troop: area for troop, area in (draft.at | {counter: space}).items() if area}
        # Put back on its line, a fortification mans it again.
        return self._tidied(
            replace(draft, at=at, captured=draft.captured | {counter}, fortified=draft.fortified | {counter})
        )

    def settings(self, draft: State) -> list[Setting]:
        settings = [
            Setting("turn", "Turn", numbers(1, self._rules.turns), str(draft.turn)),
            Setting("step", "Play from", _STEPS, draft.step),
            Setting("manstein", "Manstein Plan", _MANSTEIN, "lifted" if draft.manstein_lifted else "holds"),
        ]
        for troop, area in self._on_their_lines(draft).items():
            forts = "left" if troop not in draft.fortified else "breached" if area in draft.breached else "intact"
            settings.append(Setting(_troop_setting(troop), troop, _FORTS, forts))
        dunkirk, port = self._rules.dunkirk, self._index.areas[self._rules.dunkirk.area].name
        if draft.at.get(dunkirk.troop) == dunkirk.area:
            waits = {str(turns): f"Turns spent at {port}: {turns}" for turns in range(dunkirk.turns)}
            settings.append(Setting(_troop_setting(dunkirk.troop), dunkirk.troop, waits, str(draft.dunkirk_turns)))
        for troop in self._index.troops:
            if troop not in draft.at and self._has_come(draft, troop):
                fates = {"captured": "Captured"}
                fates |= {"evacuated": "Evacuated"} if troop == dunkirk.troop else {}
                fates |= {"absent": "Never arrived"} if troop in self._index.arrival_turn else {}
                settings.append(
                    Setting(
                        _troop_setting(troop), troop, fates, "captured" if troop in draft.captured else [*fates][-1]
                    )
                )
        return settings

    def settle(self, draft: State, values: Mapping[str, str]) -> State:
        lines, waited = self._on_their_lines(draft), values.get(_troop_setting(self._rules.dunkirk.troop), "")
        settled = replace(
            draft,
            turn=int(values["turn"]),
            step=values["step"],
            manstein_lifted=values["manstein"] == "lifted",
            fortified=frozenset(troop for troop in lines if values[_troop_setting(troop)] != "left"),
            breached=frozenset(area for troop, area in lines.items() if values[_troop_setting(troop)] == "breached"),
            captured=frozenset(
                troop for troop in self._index.troops if values.get(_troop_setting(troop)) == "captured"
            ),
            dunkirk_turns=int(waited) if waited.isdigit() else 0,
            evacuated=waited == "evacuated",
        )
        return self._tidied(settled)

    def faults(self, draft: State) -> Iterator[str]:
        index, room = self._index, self._rules.planning.room
        for troop in draft.at:
            if troop in index.specials:
                yield f"{troop} comes only for turn {index.arrival_turn[troop]}'s battles: take it off"
            elif not self._has_come(draft, troop):
                yield f"{troop} arrives during turn {index.arrival_turn[troop]}: take it off"
        for side in ENEMY:
            intruders = [t for t in index.intruders(draft, side) if t in draft.fortified or not _opening(draft)]
            if intruders:
                yield f"in enemy areas: {series(f'{troop} ({draft.at[troop]})' for troop in intruders)}"
            for area in sorted(index.full(draft, side)):
                if len(troops := index.troops_in(draft, area, side)) > room:
                    yield f"{area} has room for {room}, but holds {series(troops)}"

    def ready(self, draft: State) -> State:
        index, stukas = self._index, self._rules.opening.schwerpunkt
        if not _opening(draft):
            return strategic.lift_manstein(index, draft, None) if draft.step == "arrows" else draft
        battles = planning.battle_areas(index, draft)
        if not battles:
            return sequence.open_strategic_phase(index, draft, {}, None)
        state = replace(draft, step="schwerpunkt", battles=battles)
        return sequence.apply(index, state, f"schwerpunkt {stukas}", None) if stukas in battles else state

    def _has_come(self, draft: State, troop: str) -> bool:
        """Whether a troop would be on the map by now, had nothing befallen it."""
        due = self._index.arrival_turn.get(troop, 0)
        return troop not in self._index.specials and due < draft.turn + (draft.step == "march")

    def _on_their_lines(self, draft: State) -> dict[str, str]:
        forts = (troop for troop in self._rules.troops if troop.kind == "fortification")
        return {fort.id: draft.at[fort.id] for fort in forts if draft.at.get(fort.id) == fort.start}

    def _tidied(self, draft: State) -> State:
        """With the markers that follow from where the troops stand."""
        dunkirk = self._rules.dunkirk
        captured = frozenset(t for t in draft.captured if t not in draft.at and self._has_come(draft, t))
        return replace(
            draft,
            captured=captured,
            fortified=draft.fortified.intersection(self._on_their_lines(draft)),
            out_of_supply=frozenset() if _opening(draft) else strategic.cut_off(self._index, draft),
            dunkirk_turns=draft.dunkirk_turns if draft.at.get(dunkirk.troop) == dunkirk.area else 0,
            evacuated=draft.evacuated and dunkirk.troop not in {*draft.at, *captured},
        )


def _opening(draft: State) -> bool:
    """Turn 1 has no arrows: it opens with the attackers in place."""
    return (draft.turn, draft.step) == (1, "arrows")
