"""Erasing all that is stored of a visitor."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.visitors import sessions

# For a browser with scripts off. Only some heed it, and only over https: privacy.js does the rest.
CLEAR_SITE_DATA = '"storage"'


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # an error page's "Try again"
        return redirect(reverse("rules:privacy", query={"confirm": 1}, fragment="erase"))
    sessions.erase(request)
    response = redirect(reverse("rules:privacy", query={"erased": 1}))
    response["Clear-Site-Data"] = CLEAR_SITE_DATA
    return response
