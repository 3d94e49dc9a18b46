"""Find the site's steppers, and drive one as a reader does."""

import json
import re

from playwright.sync_api import expect

from tests.commands import ROOT, address, slugs

# Each stepper's id, with the last page that shows it: a note rather than the home page.
STEPPERS = {
    name.replace(".", "-"): slug
    for slug in slugs()
    for name in re.findall(
        r"^@stepper (\S+)",
        (ROOT / f"docs/en/{slug or 'index'}.md").read_text("utf-8"),
        re.MULTILINE,
    )
}


class Stepper:
    def __init__(self, visit, name, language="en", link="", **options):
        self.name, self.language = name, language
        self.page = visit(f"{address(language, STEPPERS[name])}#{name}{link}", **options)
        self.root = self.page.locator(f"#{name}")
        self.wait()

    def wait(self):
        expect(self.root).to_have_attribute("data-frame", re.compile(r"\d+"), timeout=15_000)

    @property
    def index(self):
        return int(self.root.get_attribute("data-frame"))

    @property
    def last(self):
        return int(self.root.locator("[name=frame]").get_attribute("max"))

    @property
    def runs(self):
        return self.root.locator("button[data-run]").evaluate_all(
            "all => all.map(b => b.dataset.run)"
        )

    def choose(self, run):
        button = self.root.locator(f'button[data-run="{run}"]')
        if button.get_attribute("aria-pressed") == "false":
            button.click()
        expect(button).to_have_attribute("aria-pressed", "true")

    def recording(self, site, run):
        stem = self.root.get_attribute("data-frames")
        return json.loads(
            (site / address(self.language, "") / f"{stem}.{run}.frames.json").read_bytes()
        )

    def press(self, action):
        self.root.locator(f"[data-action={action}]").click(force=True)

    def text(self, role):
        return self.root.locator(f"[data-text={role}]").text_content()

    def at(self, indexes, reading):
        """Scrub to each frame, and evaluate the JavaScript `reading` of `root` there."""
        return self.root.evaluate(
            f"""async (root, indexes) => {{
                const scrubber = root.querySelector("[name=frame]"), readings = [];
                for (const index of indexes) {{
                    scrubber.value = index;
                    scrubber.dispatchEvent(new Event("input"));
                    await null;
                    readings.push({reading});
                }}
                return readings;
            }}""",
            list(indexes),
        )

    def go_to(self, index):
        self.at([index], "0")

    def view(self):
        """All that the reader sees of the current frame."""
        return self.root.locator(".panels, .story, .boxes").evaluate_all(
            "all => all.map(e => e.innerHTML)"
        )
