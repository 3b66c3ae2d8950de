"""The web page on loopback: a warm walkthrough, a drag of the slider, and a class at once."""

import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
from timing import ENVIRONMENT, heading, ours, race, row


def fetch(address, form=None):
    """Milliseconds, status and text."""
    start = time.perf_counter()
    try:
        reply = urlopen(address, form and urlencode(form).encode())
    except HTTPError as refusal:
        reply = refusal
    text = reply.read().decode()
    return 1000 * (time.perf_counter() - start), reply.status, text


def pictures(site, page):
    return {site + unescape(path) for path in re.findall(r'<img [^>]*src="(/[^"]*)"', page)}


def warm(site):
    served = statistics.median(
        fetch(f"{site}/matrix?matrix={k}+2;2+{k - 3}")[0] for k in range(5, 46)
    )
    (command,) = race(ours("matrix", "5 2; 2 2"), rounds=5)
    heading("A 2 × 2 walkthrough", "Page, ms", "Command line, ms", "Ratio")
    row("Median", served, 1000 * command.seconds, served / 1000 / command.seconds)


def drag(site):
    """As the script does it: words and pictures each have one request under way, side by side."""
    addresses = [f"{site}/bivariate?r={k / 100}" for k in range(-95, 96, 2)]
    wanted = [pictures(site, fetch(address)[2]) for address in addresses[::6]]

    def draw(frame):
        return max(ms for ms, _, _ in threads.map(fetch, frame))

    with ThreadPoolExecutor(8) as threads:
        drawing = threads.submit(lambda: list(map(draw, wanted)))
        words = [fetch(address)[0] for address in addresses]
        heading("A drag", "Median, ms", "Worst, ms")
        for name, times in ("Derivation", words), ("Pictures", drawing.result()):
            row(name, statistics.median(times), max(times))


def costliest():
    """A wide table that nearly fills the limit on a form."""
    table = np.random.default_rng(0).integers(10, size=(1500, 1500))
    return {"data": "\n".join(" ".join(map(str, cells)) for cells in table), "detail": "full"}


def crowd(site):
    def student(k):
        waited, status, page = fetch(f"{site}/matrix?matrix={k + 5}+2;2+2")
        drawn = [fetch(address) for address in pictures(site, page)]
        statuses = {status, *(each[1] for each in drawn)}
        return waited, waited + sum(each[0] for each in drawn), statuses == {200}

    with ThreadPoolExecutor(40) as threads:
        costly = threads.submit(fetch, f"{site}/data", costliest())
        time.sleep(0.5)  # so that it has a worker before the others come
        pages, wholes, answered = zip(*threads.map(student, range(39)), strict=True)
    heading("40 students at once", "Median, ms", "Worst, ms", "Errors")
    for name, times in ("39 walkthroughs", pages), ("With all their pictures", wholes):
        row(name, statistics.median(times), max(times), answered.count(False))
    waited, status, page = costly.result()
    outcome = "stopped at the limit" if "seconds or the memory" in page else f"status {status}"
    row(f"The costliest ({outcome})", waited, waited, int(status >= 500))


@contextmanager
def served():
    command = ours("serve", "--port", 0)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            site = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            time.sleep(3)  # for the other workers to warm up
            yield site
        finally:
            server.terminate()


if __name__ == "__main__":
    with served() as site:
        for measure in warm, drag, crowd:
            measure(site)
