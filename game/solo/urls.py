"""The boards against computers."""

from django.urls import path

from game.solo import dialogs, manifest, table, views
from game.solo.modes import MODES

app_name = "solo"
urlpatterns = [
    path("", views.board, {"mode": MODES["podkidnoy"]}, name="podkidnoy"),
    *(
        path(f"{name}/", views.board, {"mode": MODES[name]}, name=name)
        for name in ("perevodnoy", "prostoy", "daily")
    ),
    path("table/", table.table, name="table"),
    path("practice/", views.practice, name="practice"),
    path("game/<slug:board>/log/", dialogs.log, name="log"),
    path("game/<slug:board>/discard/", dialogs.discard, name="discard"),
    path("game/<slug:board>/record/", dialogs.record, name="record"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
