"""Cut the STIX Two fonts down to the characters that the notes use. Run it with `make fonts`."""

import shutil
import string
from pathlib import Path

from fontTools import subset

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "node_modules" / "@fontsource"
FONTS = ROOT / "docs" / "theme" / "assets" / "fonts"


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


TEXT = span(" ", "~") + "\N{NO-BREAK SPACE}ÁÉÍÓÚÑáéíóúüñ¿¡«»‘’“”–—…·×−±²³"
MATHS = (
    f"{string.digits}{string.ascii_lowercase} \N{NO-BREAK SPACE}PR!%()*+,./:;<=>[]{{|}}"
    + span("𝐴", "𝑧")
    + "ℎ𝛼𝛽𝛾𝛿𝜀𝜃𝜅𝜆𝜇𝜋𝜌𝜎𝜏αγδεθκλμπρστΔΣ𝐰𝐱𝐳𝟎𝔼𝒮𝒜"
    + "−±×·⋅∗′″…⋯≐≈≠≤≥∈∣∞∑∏√∇⊤←↑→↓¯‾ˆ\u0302\u0304\u2061\u2063"
)


def cut(package: str, style: str, characters: str, name: str) -> None:
    subset.main(
        [
            str(SOURCES / package / "files" / f"{package}-latin-{style}.woff2"),
            f"--text={characters}",
            f"--output-file={FONTS / name}.woff2",
            "--flavor=woff2",
            "--layout-features=kern,liga,tnum,mark",
            "--no-hinting",
        ]
    )


def main() -> None:
    cut("stix-two-text", "400-normal", TEXT, "text")
    cut("stix-two-text", "400-italic", TEXT, "text-italic")
    cut("stix-two-text", "600-normal", TEXT, "text-bold")
    cut("stix-two-math", "400-normal", MATHS, "maths")
    shutil.copyfile(SOURCES / "stix-two-math" / "LICENSE", FONTS / "OFL.txt")


if __name__ == "__main__":
    main()
