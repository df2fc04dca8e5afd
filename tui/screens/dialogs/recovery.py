"""Says why a stored file can't be opened, and offers its backup."""

from collections.abc import Callable, Sequence
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.save_summary import BACKUP_OFFER, RESTORE_LABEL
from maproom.tui.widgets.menu import Action, Choice


async def offering_backup(navigator: Navigator, open_file: Action) -> None:
    """Runs an action that opens a file, and shows its refusal. If the backup is then restored, it runs again."""
    try:
        await open_file()
    except MaproomError as error:
        await navigator.show(recovery_dialog(navigator, error, partial(offering_backup, navigator, open_file)))


def recovery_dialog(navigator: Navigator, error: MaproomError, then: Action) -> Dialog:
    """Returns the dialog for any error. If a good backup would mend it, that is offered, and `then` follows."""
    if not isinstance(error, UnopenableFile) or not error.has_good_backup:
        return error_dialog(error)
    return _offer(navigator, error, sentence(error.problem), then)


def settings_dialog(navigator: Navigator, error: MaproomError, then: Action) -> Dialog:
    """As `recovery_dialog`, for settings, which can also be begun afresh."""
    if not isinstance(error, UnopenableFile):
        return error_dialog(MaproomError(f"{error}. The usual settings apply"))
    afresh = partial(_repair, navigator, error.file.set_aside, then)
    text = sentence(f"{error.problem}. The usual settings apply")
    return _offer(navigator, error, text, then, [Choice("a", "Set it aside, and keep the usual settings", afresh)])


def record_dialog(navigator: Navigator, error: UnopenableFile, then: Action) -> Dialog:
    """As `recovery_dialog`, for the record, which can also be made again from the saves."""
    return _offer_to_set_aside(navigator, error, then, "Set it aside, and start again from the saves")


def puzzles_dialog(navigator: Navigator, error: UnopenableFile, then: Action) -> Dialog:
    """As `recovery_dialog`, for the progress with the puzzles, which can also be begun again."""
    return _offer_to_set_aside(navigator, error, then, "Set it aside, and start with none solved")


def _offer_to_set_aside(navigator: Navigator, error: UnopenableFile, then: Action, label: str) -> Dialog:
    choice = Choice("a", label, partial(_repair, navigator, error.file.set_aside, then))
    return _offer(navigator, error, sentence(error.problem), then, [choice])


def _offer(
    navigator: Navigator, error: UnopenableFile, text: str, then: Action, other_choices: Sequence[Choice] = ()
) -> Dialog:
    choices = [Choice("b", "Back")]
    if error.has_good_backup:
        choices.append(Choice("r", RESTORE_LABEL, partial(_repair, navigator, error.file.restore_backup, then)))
        text += f"\n\n{BACKUP_OFFER}"
    return Dialog("Sorry", [*choices, *other_choices], text, classes="wide")


async def _repair(navigator: Navigator, repair: Callable[[], object], then: Action) -> None:
    try:
        repair()
    except MaproomError as error:
        await navigator.show(error_dialog(error))
    else:
        await then()
