"""Timing something that plays for a short while and says how many decisions it made.

This needs only the standard library, since the peers have a virtual environment of their own.
"""

import sys
import time


def timed_rate(stretch, seconds, clock=time.process_time):
    made, start = 0, clock()
    while (spent := clock() - start) < seconds:
        made += stretch()
    return made / spent


def serve(stretch, clock=time.process_time):
    """Each line of standard input asks for a rate over that many seconds."""
    stretch()
    stretch()
    for request in sys.stdin:
        print("rate", timed_rate(stretch, float(request), clock), flush=True)
