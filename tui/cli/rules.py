"""`maproom rules`: prints a scenario's rules, as Markdown."""

from argparse import ArgumentParser, Namespace

from maproom.core.registry import game_for, presenter_for
from maproom.tui.cli.common import flags, sources
from maproom.tui.cli.common.output import needs_ascii
from maproom.tui.render.asciify import asciify
from maproom.tui.render.plain_text import markdown


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    parser.add_argument("game", nargs="?", metavar="SCENARIO_OR_SAVE")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    scenario = sources.scenario_of(args.game)
    chapters = presenter_for(game_for(scenario)).rulebook()
    text = markdown(scenario.name, chapters)
    print(asciify(text) if needs_ascii(args) else text)
