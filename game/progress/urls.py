"""The statistics."""

from django.urls import path

from game.progress import stats

app_name = "progress"
urlpatterns = [
    path("stats/", stats.show, name="stats"),
    path("stats/<slug:variant>/reset/", stats.reset, name="reset"),
]
