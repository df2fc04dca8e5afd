"""A campaign that runs itself, on a player's own page: challenges, arrows, stances and days."""

import time
from collections.abc import Callable
from http import HTTPStatus

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import prompts, waiting
from maproom.core.tournament.book import PlayerId
from maproom.core.tournament.prompts import Prompt
from maproom.core.tournament.tournament import Tournament
from maproom.tui.web import current, map_images, player
from maproom.tui.web.private import change_as_player, current_player, private_blueprint

blueprint = private_blueprint("open_play")


@blueprint.app_template_global()
def own_prompts() -> list[Prompt]:
    return prompts.prompts_for(current.tournament(), current_player().id, int(time.time()))


@blueprint.app_template_global()
def games_under_way() -> list[waiting.GameUnderWay]:
    return waiting.games_under_way(current.tournament())


@blueprint.get("/games/<key>")
def choice_page(key: str) -> ResponseReturnValue:
    """Shows a prompt's choices, beside the map if they are moves."""
    prompt = _own_prompt(key)
    if prompt is None or not prompt.choices:
        return redirect(url_for("player.page"), HTTPStatus.SEE_OTHER)
    image = None
    if prompt.position:
        image = url_for(".map_image", key=key, v=map_images.version_of(prompt.position.scene))
    return render_template("open_play/choice.html", prompt=prompt, image=image)


@blueprint.get("/games/<key>/map.svg")
def map_image(key: str) -> ResponseReturnValue:
    """Unlike the public map, it has the arrow or the capture that the choice follows from."""
    prompt = _own_prompt(key)
    if prompt is None or prompt.position is None:
        abort(HTTPStatus.NOT_FOUND)
    return map_images.image_of(prompt.position.scene)


def _own_prompt(key: str) -> Prompt | None:
    return next((prompt for prompt in own_prompts() if prompt.key == key), None)


@blueprint.post("/games/<key>")
def answer(key: str) -> ResponseReturnValue:
    return _do(prompts.answer, key, request.form["word"])


@blueprint.post("/games/<key>/day")
def fix_day(key: str) -> ResponseReturnValue:
    return _do(prompts.fix_day, key, request.form["day"])


def _do(act: Callable[[Tournament, PlayerId, str, str, int], Tournament], key: str, text: str) -> ResponseReturnValue:
    try:
        change_as_player(lambda tournament, holder: act(tournament, holder.id, key, text, int(time.time())))
    except MaproomError as error:
        return player.refused(error)
    return redirect(url_for("player.page"), HTTPStatus.SEE_OTHER)
