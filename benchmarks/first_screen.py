"""How soon the demo's results can be read in Chromium, with a slowed CPU and an empty cache.

python -m benchmarks.first_screen
"""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.installation import Installation

SLOWER, RUNS = 6, 5
# The verdict and its three rows are markup, and are painted together.
WATCH = """
    const seen = (window.seen = {});
    new PerformanceObserver((list) => {
        for (const { element, startTime } of list.getEntries()) {
            if (element?.closest("#chance")) seen.verdict ??= startTime;
        }
    }).observe({ type: "largest-contentful-paint", buffered: true });
    new MutationObserver(() => {
        if (document.querySelector(".chart .trace")) seen.chart ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
"""


def view(browser, cookies, address):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_cookies(cookies)
        page = context.new_page()
        page.add_init_script(WATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.goto(address, wait_until="commit")
        page.locator(".chart .trace").first.wait_for(state="attached")
        return page.evaluate("() => window.seen")


def main():
    with (
        TemporaryDirectory() as folder,
        Installation(Path(folder) / "data") as installation,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        server = installation.serve(command="demo")
        page = browser.new_page()
        page.goto(server.url + server.link("guest"))
        page.wait_for_url("**/results/")
        address, cookies = page.url, page.context.cookies()
        page.close()
        runs = [view(browser, cookies, address) for _run in range(RUNS)]
    for what in ("verdict", "chart"):
        seconds = [run[what] / 1000 for run in runs]
        print(f"{what}: {median(seconds):.1f} s, at worst {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
