"""A saved game on disk."""

from maproom.core.engine.game import Result
from maproom.core.engine.match import Match
from maproom.saves.storage.format import FORMAT, Save, encode, parse, read_json_text, restore, result_of
from maproom.saves.storage.shared_file import Revision, SharedFile


class SaveFile(SharedFile[Match]):
    """A file that holds one match."""

    format = FORMAT

    def result(self) -> Result | None:
        """Returns how its game ended, with no replay; None if it hasn't."""
        with self._as_save_error("open"):
            return result_of(parse(read_json_text(self.path), Save))

    def _decode(self, text: str) -> Revision[Match]:
        save = parse(text, Save)
        return Revision(restore(save, known=self._content), save.revision)

    def _encode(self, content: Match, revision: int, name: str | None) -> bytes:
        return encode(content, revision, name)
