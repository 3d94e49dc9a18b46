"""The rows of a TeX formula, and the TeX that the converter would misread without a word."""

import re

from gen.errors import InputError

# Those that fill the line, and so cannot stand in a sentence. With a star they have no numbers.
DISPLAY_ENVIRONMENT = re.compile(
    r"\s*\\begin\{(?P<name>equation|align|gather|multline)(?P<star>\*?)\}"
    r"(?P<body>.*)\\end\{(?P=name)(?P=star)\}\s*",
    re.DOTALL,
)
_ROW_BREAK = re.compile(r"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?|\\newline\b")
_SUBSTACK = r"\\substack\{(?:[^{}%]|\{[^{}]*\})*\}"
_TOKEN = re.compile(rf"{_ROW_BREAK.pattern}|{_SUBSTACK}|\\(?:begin|end)(?![a-z])|\\.|[{{}}&%]")
_COMMENT = re.compile(r"(?<![\\\d}])(?<!\d )%.*\n")


def malformed(tex: str, cause: str) -> InputError:
    return InputError(f"malformed formula ${' '.join(tex.split())}$: {cause}")


def uncommented(tex: str) -> str:
    """A comment needs a line's end inside the formula. After a number, % was meant as a sign."""
    return _COMMENT.sub("\n", tex)


def rows(tex: str) -> list[str]:
    """Cut at each line break that is in no inner environment."""
    found, start, environments, braces = [], 0, 0, 0
    for token in _TOKEN.finditer(tex):
        environments += (token[0] == r"\begin") - (token[0] == r"\end")
        braces += (token[0] == "{") - (token[0] == "}")
        if _ROW_BREAK.fullmatch(token[0]) and not environments:
            if braces:
                raise malformed(tex, r"a line cannot break inside {…}; move the \\ out")
            found.append(tex[start : token.start()])
            start = token.end()
    return [row for row in (*found, tex[start:]) if row.strip()] or [""]


def has_columns(tex: str) -> bool:
    environments = 0
    for token in _TOKEN.findall(tex):
        environments += (token == r"\begin") - (token == r"\end")
        if token == "&" and not environments:
            return True
    return False


def environment(name: str, lines: list[str]) -> str:
    return rf"\begin{{{name}}}" + r" \\ ".join(lines) + rf"\end{{{name}}}"


def for_converter(tex: str, display: bool) -> str:
    if "%" in _TOKEN.findall(tex):
        raise malformed(tex, r"% would hide the rest of the line; write \% for a percent sign")
    if tex.startswith("`"):
        raise malformed(tex, "take out the backticks")
    if re.search(r"\\(eq)?ref\b", tex):
        raise malformed(tex, r"only a page can refer to an equation, as \eqref{label}")
    if not display and re.search(r"\\begin\{(equation|align|gather|multline)\*?\}", tex):
        raise malformed(tex, "this environment is a displayed formula; in $…$, use aligned")
    if len(lines := rows(tex)) > 1 and not display:
        raise malformed(tex, r"\\ breaks a line only in a displayed formula, $$…$$")
    if display and (len(lines) > 1 or has_columns(tex)):
        tex = environment("aligned" if has_columns(tex) else "gathered", lines)
    # The converter has no `split`, and would print the gap in \\[2ex].
    tex = re.sub(r"(\\(?:begin|end))\{split\}", r"\1{aligned}", tex)
    return _ROW_BREAK.sub(r"\\\\", tex)
