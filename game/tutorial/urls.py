"""The lessons."""

from django.urls import path

from game.tutorial import views
from game.tutorial.lessons import FIRST_GAME, LESSONS

app_name = "tutorial"
urlpatterns = [
    path("learn/" if one is FIRST_GAME else f"learn/{one.name}/", views.learn, {"lesson": one}, name=one.name)
    for one in LESSONS
]
