"""The statistics."""

from django.urls import path

from game.progress import views

app_name = "progress"
urlpatterns = [
    path("stats/", views.stats, name="stats"),
    path("stats/<slug:kind>/reset/", views.reset, name="reset"),
]
