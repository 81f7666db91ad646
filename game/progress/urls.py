"""The statistics."""

from django.urls import path

from game.progress import views

app_name = "progress"
urlpatterns = [
    path("stats/", views.show, name="stats"),
    path("stats/<slug:variant>/reset/", views.reset, name="reset"),
]
