"""Change many files as one step."""

import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

STAGING_PREFIX = ".staging-"


def replace_files(folder: Path, files: Mapping[Path, bytes], unwanted: Iterable[Path]) -> None:
    """Write what differs and remove `unwanted`. An interruption leaves all of it done, or none."""
    changed = [
        path for path, data in files.items() if not path.is_file() or path.read_bytes() != data
    ]
    removed = [path for path in unwanted if path not in files and path.is_file()]
    if not changed and not removed:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=STAGING_PREFIX) as staging:
        staged = {Path(staging, str(i)): path for i, path in enumerate(changed)}
        for draft, path in staged.items():
            draft.write_bytes(files[path])
        # Ctrl-C reaches the main thread only, which waits here for the renames to finish.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_swap, staged, removed).result()


def _swap(staged: Mapping[Path, Path], removed: Iterable[Path]) -> None:
    for path in staged.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    for draft, path in staged.items():
        draft.replace(path)
    for path in removed:
        path.unlink()
        for parent in path.parents:
            if any(parent.iterdir()):
                break
            parent.rmdir()
