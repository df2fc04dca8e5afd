"""A saved game on disk."""

from maproom.core.engine.match import Match
from maproom.saves.storage.format import FORMAT, Save, encode, parse, restore
from maproom.saves.storage.shared_file import Revision, SharedFile


class SaveFile(SharedFile[Match]):
    """A file that holds one match."""

    format = FORMAT

    def _decode(self, text: str) -> Revision[Match]:
        save = parse(text, Save)
        return Revision(restore(save, known=self._content), save.revision)

    def _encode(self, content: Match, revision: int, name: str | None) -> bytes:
        return encode(content, revision, name)
