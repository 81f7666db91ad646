"""Erasing all that is stored of a visitor."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from game.visitor import session


@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    session.erase(request)
    response = redirect(reverse("rules:privacy", query={"erased": 1}))
    response["Clear-Site-Data"] = '"storage"'  # the seals that the browser remembers
    return response
