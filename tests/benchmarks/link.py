"""A slow link, shared by all of a server's responses."""

import threading
import time

RATE, LATENCY = 20e6 / 8, 0.04  # bytes a second, and seconds
_PIECE = 16_000
_SLACK = 0.003  # a sleep that overruns by less than this loses no bandwidth


class SlowLink:
    def __init__(self):
        self._lock, self._free_at = threading.Lock(), 0.0

    def __call__(self, body):
        """The body in pieces, each once it would have arrived."""
        time.sleep(LATENCY)
        for start in range(0, len(body), _PIECE):
            piece = body[start : start + _PIECE]
            with self._lock:
                begin = max(self._free_at, time.perf_counter() - _SLACK)
                due = self._free_at = begin + len(piece) / RATE
            time.sleep(max(due - time.perf_counter(), 0))
            yield piece
