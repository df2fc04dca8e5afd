"""The battle report: a whole game in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from maproom.core.analysis.game_analysis import Analysis
from maproom.core.analysis.review import Review
from maproom.core.display import journal
from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import percent
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.tui.render.plain_text import spoken
from maproom.tui.screens.review import findings

_MOST_SLIPS = 10
# What Markdown would obey: anywhere in a line, at the start of one, and in a bare address.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def battle_report(analysis: Analysis) -> str:
    review = analysis.review
    match, scenario = review.match, review.game.scenario
    told = journal.write_journal(match, review.presenter, review.viewer)
    parts = [f"# {_text(scenario.name)}: battle report", _text(_players(review))]
    if match.result:
        verdict = review.presenter.verdict(match.view(review.viewer))
        parts += [f"## {_text(verdict.title)}", *_paragraphs(verdict.blocks)]
    else:
        parts.append("The game is not over.")
    parts += ["## Score and winning chances", _course(analysis), findings.standing(analysis)]
    headings, rows = findings.slip_table(review, analysis.mistakes[:_MOST_SLIPS])
    parts += ["## The costliest decisions", *([_table([headings, *rows]), findings.COST] if rows else ["None found."])]
    parts += ["## The dice", *_paragraphs(findings.luck_blocks(scenario, findings.lucks(scenario, told)))]
    opening = review.scene(0)
    lines = [
        Heading(f"{opening.progress.turn_word} {opening.progress.turn_label}"),
        *(each.story.line for each in told),
    ]
    parts.append("## What happened")
    for is_heading, run in groupby(lines, key=lambda line: isinstance(line, Heading)):
        texts = [_text(line.text) for line in run]
        parts.append(f"### {texts[-1]}" if is_heading else "\n".join(f"- {text}" for text in texts))
    return "\n\n".join(parts) + "\n"


def _players(review: Review) -> str:
    return " ".join(
        f"{review.game.scenario.side(side).people}: {'a player' if player == HUMAN else f'the computer ({player})'}."
        for side, player in review.match.seats.items()
    )


def _course(analysis: Analysis) -> str:
    sides = analysis.review.game.scenario.sides
    tried = sides if analysis.rounds else ()
    after = f"After {analysis.review.progress(0).turn_word.lower()}"
    rows = [[after, *(f"{side.name} score" for side in sides), *(f"{side.name} win" for side in tried)]]
    for each in analysis.milestones:
        chances = (percent(analysis.wins(each, side.id).chance) for side in tried)
        rows.append([each.label, *(str(each.score[side.id]) for side in sides), *chances])
    return _table(rows)


def _paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    for _, run in groupby(blocks, key=type):
        same = list(run)
        if rows := [(block.label, *block.values) for block in same if isinstance(block, Figure)]:
            yield _table(rows)
        else:
            yield from (_text(spoken(block)) for block in same)


def _table(rows: Sequence[Sequence[str | int]]) -> str:
    cells = [[_text(str(cell)) for cell in row] for row in rows]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _text(text: str) -> str:
    """A scenario's names are its author's, and must not become links, images or HTML."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split()))))
