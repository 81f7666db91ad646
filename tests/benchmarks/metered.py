"""The real settings, with a middleware that tells in a header what a request cost."""

import time
import tracemalloc

from durak_site.settings import *  # noqa: F403

MIDDLEWARE = ["tests.benchmarks.metered.meter", *MIDDLEWARE]  # noqa: F405


def meter(get_response):
    """`X-Cost` is seconds of CPU or, if `X-Meter: memory` asks for that, the peak of allocated bytes."""

    def middleware(request):
        if request.META.get("HTTP_X_METER") == "memory":
            tracemalloc.start()
        began = time.thread_time()
        response = get_response(request)
        tracing = tracemalloc.is_tracing()
        response["X-Cost"] = tracemalloc.get_traced_memory()[1] if tracing else time.thread_time() - began
        tracemalloc.stop()
        return response

    return middleware
