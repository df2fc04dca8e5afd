"""Setting up Blitzkrieg France by hand, before a turn's arrows or before its marches."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from maproom.core.engine.english import series
from maproom.core.extensions.editor import Editor, Setting, numbers
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules import planning, sequence, strategic
from maproom.core.games.blitzkrieg.scenario import GERMAN, SIDES, Dunkirk
from maproom.core.games.blitzkrieg.state import State

_STEP_OPTIONS = {"arrows": "The start of the turn", "march": "The marches, after the battles"}
_MANSTEIN_OPTIONS = {"holds": "In force", "lifted": "Lifted"}
_FORT_OPTIONS = {"intact": "Fortified", "breached": "Fortified, but breached", "left": "Has left its forts"}


class BlitzkriegEditor(Editor[State]):
    """Edits drafts in which the Germans are about to place their arrows, or about to march."""

    def __init__(self, game: GeneralsWargame) -> None:
        self._index = game.index
        self._scenario = game.index.scenario

    def draft(self, state: State) -> State:
        if state.turn == 0:
            state = sequence.turn_one(self._index, frozenset(self._scenario.opening.german_areas))
        step = "march" if state.step in ("retreat", "march", "over") else "arrows"
        draft = replace(state, step=step, mover=GERMAN, came_from={}, spent=frozenset())
        before_arrows = state.at | state.came_from
        at = {troop: area for troop, area in before_arrows.items() if self._has_arrived(draft, troop)}
        draft = strategic.remove_markers(self._index, replace(draft, at=at), None)
        return self._with_consistent_markers(draft)

    def flip(self, draft: State, space: str) -> State:
        return self._with_consistent_markers(replace(draft, german_areas=draft.german_areas ^ {space}))

    def put(self, draft: State, counter: str, space: str | None) -> State:
        at = dict(draft.at)
        if space:
            at[counter] = space
        else:
            at.pop(counter, None)
        # Each marker is kept only if it fits: captured if taken off the map, fortified if put back on its line.
        draft = replace(draft, at=at, captured=draft.captured | {counter}, fortified=draft.fortified | {counter})
        return self._with_consistent_markers(draft)

    def settings(self, draft: State) -> list[Setting]:
        settings = [
            Setting("turn", "Turn", numbers(1, self._scenario.turns), str(draft.turn)),
            Setting("step", "Play from", _STEP_OPTIONS, draft.step),
        ]
        if self._scenario.manstein:
            bar = "lifted" if draft.manstein_lifted else "holds"
            settings.append(Setting("manstein", self._index.words.manstein, _MANSTEIN_OPTIONS, bar))
        for troop in self._forts_on_their_lines(draft):
            settings.append(Setting(_setting_id(troop), troop, _FORT_OPTIONS, _fort_condition(draft, troop)))
        if self._scenario.dunkirk and self._is_at_dunkirk(draft):
            settings.append(self._dunkirk_setting(draft, self._scenario.dunkirk))
        for troop in self._index.troops:
            if troop not in draft.at and self._has_arrived(draft, troop):
                settings.append(self._absence_setting(draft, troop))
        return settings

    def _dunkirk_setting(self, draft: State, dunkirk: Dunkirk) -> Setting:
        port = self._index.areas[dunkirk.area].name
        options = {str(turns): f"Turns spent at {port}: {turns}" for turns in range(dunkirk.turns)}
        return Setting(_setting_id(dunkirk.troop), dunkirk.troop, options, str(draft.dunkirk_turns))

    def _absence_setting(self, draft: State, troop: str) -> Setting:
        """The setting for why a troop is off the map."""
        options = {"captured": "Captured"}
        reason = "captured"
        if troop == self._index.dunkirk_troop:
            options["evacuated"] = "Evacuated"
            reason = "evacuated"
        if troop in self._index.arrival_turn:
            options["absent"] = "Never arrived"
            reason = "absent"
        return Setting(_setting_id(troop), troop, options, "captured" if troop in draft.captured else reason)

    def settle(self, draft: State, values: Mapping[str, str]) -> State:
        forts = {troop: values[_setting_id(troop)] for troop in self._forts_on_their_lines(draft)}
        captured = [troop for troop in self._index.troops if values.get(_setting_id(troop)) == "captured"]
        # The Dunkirk troop's setting is a number of turns if it is at the port, and a reason if it is off the map.
        dunkirk_troop = self._index.dunkirk_troop
        dunkirk_value = values.get(_setting_id(dunkirk_troop), "") if dunkirk_troop else ""
        settled = replace(
            draft,
            turn=int(values["turn"]),
            step=values["step"],
            manstein_lifted=values.get("manstein", "lifted") == "lifted",
            fortified=frozenset(troop for troop, condition in forts.items() if condition != "left"),
            breached=frozenset(draft.at[troop] for troop, condition in forts.items() if condition == "breached"),
            captured=frozenset(captured),
            dunkirk_turns=int(dunkirk_value) if dunkirk_value.isdigit() else 0,
            evacuated=dunkirk_value == "evacuated",
        )
        return self._with_consistent_markers(settled)

    def faults(self, draft: State) -> Iterator[str]:
        index = self._index
        room = self._scenario.planning.room
        for troop in draft.at:
            if troop in index.special_troops:
                yield f"{troop} comes only for turn {index.arrival_turn.get(troop, 0)}'s battles: take it off"
            elif not self._has_arrived(draft, troop):
                yield f"{troop} arrives during turn {index.arrival_turn[troop]}: take it off"
        for side in SIDES:
            misplaced = index.intruders(draft, side)
            if self._is_opening(draft):
                misplaced = [troop for troop in misplaced if troop in draft.fortified]  # the rest are attacking
            if misplaced:
                listed = series(f"{troop} ({draft.at[troop]})" for troop in misplaced)
                yield f"in enemy areas: {listed}"
            for area in sorted(index.full_areas(draft, side)):
                troops = index.troops_in(draft, area, side)
                if len(troops) > room:
                    yield f"{area} has room for {room}, but holds {series(troops)}"

    def ready(self, draft: State) -> State:
        if self._is_opening(draft):
            return self._begin_opening_battles(draft)
        if draft.step == "arrows":
            return strategic.lift_manstein(self._index, draft, None)
        return draft

    def _begin_opening_battles(self, draft: State) -> State:
        """Places the scenario's Schwerpunkt if its area has a battle, and otherwise leaves that to the Germans."""
        battles = planning.battle_areas(self._index, draft)
        if not battles:
            return sequence.go_to_strategic_phase(self._index, draft, {}, None)
        state = replace(draft, step="schwerpunkt", battles=battles)
        schwerpunkt = self._scenario.opening.schwerpunkt
        if schwerpunkt in battles:
            return sequence.apply(self._index, state, f"{self._scenario.names.schwerpunkt_verb} {schwerpunkt}", None)
        return state

    def _is_opening(self, draft: State) -> bool:
        """Whether a draft is at the start of a turn 1 that has no arrows, and opens with the attackers in place."""
        return draft.step == "arrows" and not planning.has_arrows(self._index, GERMAN, draft.turn)

    def _has_arrived(self, draft: State, troop: str) -> bool:
        """Whether a troop would be on the map by now, had nothing happened to it."""
        if troop in self._index.special_troops:
            return False
        arrival_turn = self._index.arrival_turn.get(troop, 0)
        if draft.step == "march":
            return arrival_turn <= draft.turn
        return arrival_turn < draft.turn

    def _is_at_dunkirk(self, draft: State) -> bool:
        dunkirk = self._scenario.dunkirk
        return dunkirk is not None and draft.at.get(dunkirk.troop) == dunkirk.area

    def _forts_on_their_lines(self, draft: State) -> list[str]:
        """The fortifications that stand in the areas in which they start."""
        forts = [troop for troop in self._scenario.troops if troop.kind == "fortification"]
        return [fort.id for fort in forts if draft.at.get(fort.id) == fort.start]

    def _with_consistent_markers(self, draft: State) -> State:
        """The draft with supply marked afresh, and without the markers that don't fit where the troops stand."""
        off_map = [troop for troop in draft.captured if troop not in draft.at]
        captured = frozenset(troop for troop in off_map if self._has_arrived(draft, troop))
        dunkirk_troop = self._index.dunkirk_troop
        return replace(
            draft,
            captured=captured,
            fortified=draft.fortified.intersection(self._forts_on_their_lines(draft)),
            out_of_supply=frozenset() if self._is_opening(draft) else strategic.cut_off_troops(self._index, draft),
            dunkirk_turns=draft.dunkirk_turns if self._is_at_dunkirk(draft) else 0,
            evacuated=draft.evacuated and dunkirk_troop not in draft.at and dunkirk_troop not in captured,
        )


def _setting_id(troop: str) -> str:
    return f"troop/{troop}"


def _fort_condition(draft: State, troop: str) -> str:
    if troop not in draft.fortified:
        return "left"
    return "breached" if draft.at[troop] in draft.breached else "intact"
