"""A worker's questions to the dispatcher."""

import asyncio
import json
import os
import socket
from contextlib import closing

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from dunkel.server.heavy.messages import LONGEST_LINE, SOCKET_VARIABLE, Job, line
from dunkel.server.obstacles import Obstacle, Stopped
from dunkel.server.replies import Head


async def run(job: Job) -> Head:
    """To cancel this is to abandon the job."""
    reader, writer = await asyncio.open_unix_connection(os.environ[SOCKET_VARIABLE], limit=LONGEST_LINE)
    with closing(writer):
        writer.write(line(job=vars(job)))
        answer = json.loads(await reader.readline() or line(obstacle=Obstacle.BROKEN_OFF))
    if "obstacle" in answer:
        raise Stopped(Obstacle(answer["obstacle"]))
    return Head(*answer["head"])


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    """Of the account's own job at the `path`. There are no words if it has none."""
    found = {}
    if address := os.environ.get(SOCKET_VARIABLE):
        with socket.socket(socket.AF_UNIX) as dispatcher, dispatcher.makefile("rb") as answers:
            dispatcher.connect(address)
            dispatcher.sendall(line(account=request.user.pk, path=request.GET.get("path")))
            found = json.loads(answers.readline())
    return JsonResponse({"words": _in_words(**found) if found else "", "done": found.get("done")})


def _in_words(*, has_begun: bool, is_behind_own: bool, **_others: object) -> str:
    if has_begun:
        return _("Working on it …")
    return (
        _("Waiting for something else that you have started …")
        if is_behind_own
        else _("Waiting for its turn …")
    )
