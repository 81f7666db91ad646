from durak_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.load.urls"
