"""Cut the STIX Two fonts down to the characters that the notes use. Run it with `make fonts`."""

import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from gen.draw.glyphs import COMMON_MATHS

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "node_modules" / "@fontsource"
FONTS = ROOT / "docs" / "theme" / "assets" / "fonts"


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


TEXT = span(" ", "~") + "\N{NO-BREAK SPACE}ÁÉÍÓÚÑáéíóúüñ¿¡«»‘’“”–—…·×−±²³"
# Accents, Greek, alphabets, arrows, operators and every bracket or brace that stretches.
RARE_MATHS = "\N{NO-BREAK SPACE}¨¬¯°´÷ˆˇ˘˙˚˜‖†‡‴‾ϑϕϖϱϵ∎□△▽◊★✓\ufe00\ufe01" + "".join(
    span(*ends)
    for ends in (
        " ~", "\u0300\u0338", "Αω", "\u20d0\u20ef", "ℂℸ", "←⇕", "∀⋱", "⌈⌋", "⎰⎵", "⏜⏡", "❲❳",
        "⟦⟿", "⤊⤋", "⥎⥟", "⦃⦆", "⨀⨜", "⩽⩾", "⪯⪰", "⫼⫿", "𝐀𝒛", "𝒜𝒵", "𝔸𝕐", "𝖠𝖹", "𝚨𝝕", "𝟎𝟡",
    )
)  # fmt: skip


def cut(package: str, style: str, characters: str, name: str) -> None:
    options = subset.Options(
        flavor="woff2", layout_features=["kern", "liga", "tnum", "mark"], hinting=False
    )
    source = SOURCES / package / "files" / f"{package}-latin-{style}.woff2"
    font, subsetter = subset.load_font(source, options), subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    if "MATH" in font:
        mend_arrowheads(font)
    subset.save_font(font, FONTS / f"{name}.woff2", options)


def mend_arrowheads(font: TTFont) -> None:
    """STIX has the joint of a right arrowhead on its wrong side, so Chromium won't stretch it."""
    for construction in font["MATH"].table.MathVariants.HorizGlyphConstruction:
        if assembly := construction.GlyphAssembly:
            head = assembly.PartRecords[-1]
            head.StartConnectorLength = head.StartConnectorLength or head.EndConnectorLength


def main() -> None:
    cut("stix-two-text", "400-normal", TEXT, "text")
    cut("stix-two-text", "400-italic", TEXT, "text-italic")
    cut("stix-two-text", "600-normal", TEXT, "text-bold")
    cut("stix-two-math", "400-normal", COMMON_MATHS, "maths")
    cut("stix-two-math", "400-normal", RARE_MATHS, "maths-rare")
    shutil.copyfile(SOURCES / "stix-two-math" / "LICENSE", FONTS / "OFL.txt")


if __name__ == "__main__":
    main()
