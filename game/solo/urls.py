"""The boards against computers."""

from django.urls import path

from game.solo import dialogs, manifest, table, views
from game.solo.daily import views as daily

app_name = "solo"
urlpatterns = [
    path("", views.board, {"slot": "podkidnoy"}, name="podkidnoy"),
    path("perevodnoy/", views.board, {"slot": "perevodnoy"}, name="perevodnoy"),
    path("prostoy/", views.board, {"slot": "prostoy"}, name="prostoy"),
    path("table/", table.table, name="table"),
    path("daily/", daily.board, name="daily"),
    path("practice/", views.board, {"slot": "practice"}, name="practice"),
    path("game/<slug:slot>/log/", dialogs.log, name="log"),
    path("game/<slug:slot>/discard/", dialogs.discard, name="discard"),
    path("game/<slug:slot>/record/", dialogs.record, name="record"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
