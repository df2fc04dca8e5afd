"""Tables as lines that make sense when they are read aloud."""

from collections.abc import Iterable, Sequence


def table_lines(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Returns a line for each row, in which each cell that isn't blank follows its heading.

    A first cell that is a name needs no heading.
    """
    lines = []
    for row in rows:
        texts = [str(cell).strip().removesuffix(".") for cell in row]
        cells = [f"{heading} {text}".strip() for heading, text in zip(headings, texts, strict=True) if text]
        if texts[0][:1].isalpha():
            cells[0] = texts[0]
        lines.append(f"  {', '.join(cells)}.")
    return lines
