"""Puzzles, and mistakes to be tried again."""

from django.urls import path

from game.puzzles import views
from game.puzzles.mistakes import views as mistakes

app_name = "puzzles"
urlpatterns = [
    path("puzzles/", views.index, name="index"),
    path("puzzles/today/", views.today, name="today"),
    path("puzzles/<int:number>/", views.solve, name="puzzle"),
    path("puzzles/mine/", mistakes.next_due, name="mine"),
    path("review/<str:link>/better/", mistakes.find, name="better"),
]
