"""The web app manifest, with which a phone puts the game on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@cache_control(public=True, max_age=24 * 60 * 60)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    data = {
        "name": _("Durak online"),
        "short_name": _("Durak"),
        "lang": get_language(),
        "start_url": reverse("solo:podkidnoy"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#17513c",
        "theme_color": "#17513c",
        "icons": icons,
    }
    return JsonResponse(data, content_type="application/manifest+json")
