"""Work that takes much memory, done one job at a time."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from flask import abort, copy_current_request_context, current_app

T = TypeVar("T")
MAX_LONG_JOBS = 7


class LongJobs:
    """Exports, imports and recaps take much memory, so they go one by one, and few may wait. They
    share a thread because pydantic's allocator keeps for each thread the most that it ever used."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "long job")
        self.places = threading.Semaphore(MAX_LONG_JOBS)


def long_job(job: Callable[[], T]) -> T:
    jobs: LongJobs = current_app.extensions["overtable.long_jobs"]
    if not jobs.places.acquire(blocking=False):
        abort(429, f"{MAX_LONG_JOBS} recaps or saved games are being made already. Try again in a moment.")  # fmt: skip
    try:
        return jobs.worker.submit(copy_current_request_context(job)).result()
    finally:
        jobs.places.release()
