"""Weight, layout shift and the player's speed, in Chromium."""

import gzip

from playwright.sync_api import sync_playwright

from tests.browser.hosting import hosted, launch
from tests.commands import ROOT, address, slugs, succeed

PLAYER = ("player.js", "reel.js", "steppers.js", "answers.js")
WATCH_SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => { shift += each.value }))
    .observe({ type: "layout-shift", buffered: true });"""
# Each time includes style and layout. Long jumps alternate with single steps.
TIME_FRAMES = """async (root) => {
    const scrubber = root.querySelector("[name=frame]"), times = [];
    for (let k = 0; k < 40; k++) {
        await new Promise(requestAnimationFrame);
        const far = Math.floor(((k * 0.618) % 1) * scrubber.max);
        scrubber.value = k % 2 ? scrubber.valueAsNumber + 1 : far;
        const started = performance.now();
        scrubber.dispatchEvent(new Event("input"));
        await null;
        root.offsetHeight;
        times.push(performance.now() - started);
    }
    return times;
}"""


def kilobytes(*files):
    """As sent: gzipped, unless that is no smaller."""
    sizes = (min(len(data), len(gzip.compress(data))) for data in (f.read_bytes() for f in files))
    return sum(sizes) / 1000


def measure(site):
    succeed(ROOT, "build", "--out", site)
    weights, shifts, times = [], [], []
    with hosted(site) as base, sync_playwright() as playwright:
        browser = launch(playwright)
        for language, width in (("en", 1280), ("es", 360)):
            for slug in slugs():
                context = browser.new_context(viewport={"width": width, "height": 900})
                page = context.new_page()
                fetched = _open(context, page, base + address(language, slug))
                paths = {site / url.removeprefix(base).partition("?")[0] for url in fetched}
                files = {path / "index.html" if path.is_dir() else path for path in paths}
                files.add(site / "assets/icon.svg")
                weight = kilobytes(*(file for file in files if file.suffix != ".json"))
                weights += [weight] if page.locator(".breadcrumb").count() else []
                times += _step_through(page)
                shifts.append(page.evaluate("loadShift"))
                context.close()

    yield "opening a note, gzipped", f"{min(weights):.0f} to {max(weights):.0f} KB", "200 KB"
    yield "layout shift", f"{max(shifts):.3f}", "0.02"
    largest = max(map(kilobytes, site.rglob("*.frames.json")))
    yield "the frames of one run, gzipped", f"{largest:.0f} KB", "60 KB"
    yield (
        "the player, gzipped",
        f"{kilobytes(*(site / 'assets' / f for f in PLAYER)):.1f} KB",
        "10 KB",
    )
    yield "a step or a jump, median", f"{sorted(times)[len(times) // 2]:.1f} ms", "16 ms"
    yield f"a step or a jump, slowest of {len(times):,}", f"{max(times):.1f} ms", "16 ms"


def _open(context, page, url):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    page.add_init_script(WATCH_SHIFTS)
    page.goto(url, wait_until="networkidle")
    page.evaluate("window.loadShift = shift")
    return list(fetched)


def _step_through(page):
    times = []
    for root in page.locator(".stepper").all():
        root.scroll_into_view_if_needed()
        root.and_(page.locator("[data-frame]")).wait_for()
        times += root.evaluate(TIME_FRAMES)
    return times
