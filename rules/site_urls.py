"""The URLs that have no language prefix."""

from django.contrib.sitemaps.views import sitemap
from django.urls import path

from rules import views
from rules.seo import PagesSitemap

urlpatterns = [
    path("sitemap.xml", views.read_only(sitemap), {"sitemaps": {"pages": PagesSitemap}}, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
    # A worker may serve only the folder that it comes from.
    path("service-worker.js", views.service_worker, name="service_worker"),
]
