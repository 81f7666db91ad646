"""The addresses that have no language."""

from django.contrib.sitemaps.views import sitemap
from django.urls import path

from rules import views
from rules.sitemaps import PagesSitemap

urlpatterns = [
    path("sitemap.xml", views.read_only(sitemap), {"sitemaps": {"pages": PagesSitemap}}, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
]
