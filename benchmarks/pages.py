"""Times how long two report pages take to open in Chromium.

    python benchmarks/pages.py OLD.html NEW.html

The time is from navigation until the first tab has been painted. The pages take turns.
"""

import argparse
import os
import shutil
import statistics
from pathlib import Path

from selenium import webdriver

FLAGS = (
    "--headless --disable-gpu --no-first-run --disable-background-networking "
    "--disable-component-update --window-size=1280,900"
)
# It runs before the page's own script. A task that a frame queues runs after that frame's paint.
WATCH = """
window.drawn = new Promise((resolve) => {
  const look = () =>
    document.querySelector("#main > div")
      ? setTimeout(() => resolve(performance.now()))
      : requestAnimationFrame(look);
  requestAnimationFrame(look);
});
"""


def milliseconds(pages: list[Path], rounds: int) -> list[list[float]]:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in [*FLAGS.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    times: list[list[float]] = [[] for _ in pages]
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH})
        for _ in range(rounds):
            for page, own in zip(pages, times, strict=True):
                driver.get("about:blank")
                driver.get(page.resolve().as_uri())
                own.append(driver.execute_async_script("drawn.then(arguments[0])"))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pages", nargs=2, type=Path, metavar="PAGE")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        parser.error("install chromium and chromium-driver")
    if args.rounds < 1 or not all(page.is_file() for page in args.pages):
        parser.error("it takes two files, and at least one round")
    times = milliseconds(args.pages, args.rounds)
    medians = list(map(statistics.median, times))
    for page, own, median in zip(args.pages, times, medians, strict=True):
        size = page.stat().st_size / 1e6
        print(f"{page}: {size:.1f} MB, {median:.0f} ms (from {min(own):.0f} to {max(own):.0f})")
    print(f"ratio of the medians: {medians[1] / medians[0]:.2f}")


if __name__ == "__main__":
    main()
