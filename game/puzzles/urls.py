"""Puzzles, and mistakes to be tried again."""

from django.urls import path

from game.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("puzzles/", views.index, name="index"),
    path("puzzles/today/", views.today, name="today"),
    path("puzzles/<int:number>/", views.puzzle, name="puzzle"),
    path("puzzles/mine/", views.next_mistake, name="next_mistake"),
    path("review/<str:link>/better/", views.mistake, name="mistake"),
]
