"""Reviews, the check of a deal, and puzzles."""

from django.urls import path

from game.study.fair import views as fair
from game.study.puzzles import views as puzzles
from game.study.review import uploads
from game.study.review import views as reviews
from game.study.second_try import views as second_try

app_name = "study"
urlpatterns = [
    path("review/", uploads.upload, name="upload"),
    path("review/<str:link>/", reviews.review, name="review"),
    path("review/<str:link>/position/", reviews.position, name="position"),
    path("review/<str:link>/analysis/", reviews.analysis, name="analysis"),
    path("review/<str:link>/accuracy/", reviews.accuracy, name="accuracy"),
    path("review/<str:link>/better/", second_try.find, name="better"),
    path("review/<str:link>/replay/", reviews.replay, name="replay"),
    path("review/<str:link>/record/", reviews.download, name="record"),
    path("fair/", fair.explain, name="fair"),
    path("fair/<str:link>/", fair.verify, name="verify"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/today/", puzzles.today, name="today"),
    path("puzzles/mine/", second_try.next_due, name="mine"),
    path("puzzles/<int:number>/", puzzles.solve, name="puzzle"),
]
