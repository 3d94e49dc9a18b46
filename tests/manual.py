"""The code samples in the manual."""

import re

_FENCE = re.compile(r'^```(\w+)(?: title="(.*)")?\n((?s:.*?))^```$', re.MULTILINE)


def samples(page, language):
    found = _FENCE.findall(page.read_text("utf-8"))
    return [code for kind, title, code in found if kind == language and not title]


def sample_files(page):
    return {title: code for _, title, code in _FENCE.findall(page.read_text("utf-8")) if title}
