import argparse
import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from gen.publish.examples.runner import find_examples
from tests.commands import ROOT
from tests.sweep.parameters import all_edits
from tests.sweep.reading import news
from tests.sweep.trial import Outcome, attempt

REPORTS = ROOT / "sweep"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sweep")
    parser.add_argument("examples", nargs="*", help="a note or an example, such as td or td.trip")
    parser.add_argument("--only", default="", metavar="REGEX", help="edits whose text matches")
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    arguments = parser.parse_args()
    wanted = tuple(f"{name}." for name in arguments.examples)
    examples = [name for name in find_examples() if f"{name}.".startswith(wanted or "")]
    edits = [edit for edit in all_edits() if re.search(arguments.only, str(edit))]

    with ProcessPoolExecutor(arguments.jobs) as pool:
        today = dict(zip(examples, pool.map(attempt, examples), strict=True))
        for name, trial in today.items():
            if trial.outcome != Outcome.PUBLISHED:
                sys.exit("\n".join([f"{name} fails before any edit:", *trial.lines]))
        jobs = {
            (edit, name): pool.submit(attempt, name, edit)
            for edit in edits
            for name in examples
            if edit.module in today[name].modules
        }
        trials = {}
        for key, job in jobs.items():
            trials[key] = job.result()
            if len(trials) % 100 == 0:
                print(f"{len(trials)} of {len(jobs)} trials", file=sys.stderr)
    _write_reports(today, trials)
    sys.exit(_summarize(trials))


def _write_reports(today, trials):
    reports = defaultdict(list)
    for (edit, name), trial in trials.items():
        is_published = trial.outcome == Outcome.PUBLISHED
        if lines := news(today[name].lines, trial.lines) if is_published else trial.lines:
            heading = f"\n{edit} · {name} · {trial.outcome}"
            reports[name.partition(".")[0]] += [heading, *(f"  {line}" for line in lines)]
    REPORTS.mkdir(exist_ok=True)
    for note, lines in reports.items():
        (REPORTS / f"{note}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _summarize(trials):
    """An edit counts under its worst outcome. True if one failed, or a seed decided a claim."""
    worst, faults = {}, []
    for (edit, name), trial in trials.items():
        worst[edit] = max(worst.get(edit, Outcome.PUBLISHED), trial.outcome)
        is_luck = "SEED" in edit.name and trial.outcome != Outcome.PUBLISHED
        if is_luck or trial.outcome == Outcome.FAILED:
            faults.append(f"{edit} · {name} · {trial.lines[0]}")
    counts = Counter(worst.values())
    print(*faults, sep="\n")
    print(f"{len(worst)} edits of {len({edit[:2] for edit in worst})} parameters:")
    print(*(f"{counts[outcome]:6} {outcome}" for outcome in Outcome), sep="\n")
    print(f"Read what each one published in {REPORTS.name}/.")
    return bool(faults)


if __name__ == "__main__":
    main()
