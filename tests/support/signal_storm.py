"""Many processes signal to a simulated pet at once, while commits go to it."""

import subprocess
import sys
import time
from typing import NamedTuple

from deskpet.link import connect
from deskpet.link.events import send_event

PROCESSES = 10
_PER_SECOND = 5
_IDS = 5  # so each has two senders
_SENDER = f"""
import sys, time
from deskpet.signals import courier
from deskpet.signals.message import STATES, make_signal
print(flush=True), input()
start, count, name = time.monotonic(), int(sys.argv[1]), sys.argv[2]
for number in range(count):
    time.sleep(max(0, start + number / {_PER_SECOND} - time.monotonic()))
    signal = make_signal(name, STATES[(number + int(sys.argv[3])) % 4])
    courier.send(signal)
print(signal.stamp[0], signal.id, signal.state)
"""


class Outcome(NamedTuple):
    signals_a_second: float
    commit_waits: list[float]  # seconds from wanting the port to the pet's answer
    commits_lost: int
    wrong_states: int


def storm(served, seconds):
    count = seconds * _PER_SECOND
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    senders = [
        subprocess.Popen(
            [sys.executable, "-c", _SENDER, str(count), f"job{n % _IDS}", str(n)], **pipes
        )
        for n in range(PROCESSES)
    ]
    for sender in senders:
        sender.stdout.readline()
    counted, waits, start = served.request("status")["commits"], [], time.monotonic()
    for sender in senders:
        print(file=sender.stdin, flush=True)
    while any(sender.poll() is None for sender in senders):
        time.sleep(0.2)
        wanted = time.monotonic()
        with connect() as pet:
            send_event(pet, "commit", situation="fix.tiny.morning.none", day=20_000)
            waits.append(time.monotonic() - wanted)
    rate = PROCESSES * count / (time.monotonic() - start)
    lasts = sorted(sender.communicate()[0].split() for sender in senders)
    expected = {name: state for _, name, state in lasts}
    status = served.request("status")
    held = {signal["id"]: signal["state"] for signal in status["signals"]}
    wrong = sum(held.get(name) != state for name, state in expected.items())
    return Outcome(rate, waits, counted + len(waits) - status["commits"], wrong)
