"""The Jinja environment that the printouts, battle reports and an event's site share. It escapes every value."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from maproom.saves.printouts import layout, markup
from maproom.saves.printouts.qr_code import qr_code

# Jinja is imported only when it is used, as the server loads this module for every member.
if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = "maproom.saves.printouts"


def environment_options(*packages: str) -> dict[str, Any]:
    """Returns the arguments of an Environment that finds the shared templates, and those of each of `packages`."""
    from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined

    return {
        "loader": ChoiceLoader([PackageLoader(package) for package in (*packages, _PACKAGE)]),
        "autoescape": True,
        "finalize": _without_control_codes,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "keep_trailing_newline": True,
        "auto_reload": False,
    }


def add_filters(environment: "Environment") -> None:
    """Gives an environment the filters that the shared templates use."""
    environment.filters["column_classes"] = layout.column_classes
    environment.filters["runs"] = layout.runs
    environment.filters["block_text"] = layout.block_text
    environment.filters["qr_code"] = qr_code
    environment.filters["svg"] = markup.inline_svg


def render_file(template_name: str, values: Mapping[str, object]) -> str:
    """Returns the text of an HTML file that needs no other file to be shown."""
    return _file_environment().get_template(template_name).render(values)


@cache
def _file_environment() -> "Environment":
    from jinja2 import Environment

    environment = Environment(**environment_options())
    add_filters(environment)
    environment.globals["signature"] = Markup(markup.SIGNATURE)
    environment.globals["stylesheet"] = lambda file_name: Markup(markup.read_css(file_name))
    return environment


def _without_control_codes(value: object) -> object:
    """A stored event may hold any character. Markup is left alone, since its values have been through here."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return markup.clean_text(value)
    return value
