"""Change many files as one step."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from gen.errors import InputError

STAGING_PREFIX = ".staging-"


def replace_files(folder: Path, files: Mapping[Path, bytes], unwanted: Iterable[Path]) -> None:
    """Write what differs and remove `unwanted`. An error or Ctrl-C leaves all done, or none."""
    beside = f"{STAGING_PREFIX}{folder.name}."
    # What a killed run left behind.
    for old in (*folder.glob(f"{STAGING_PREFIX}*"), *folder.parent.glob(f"{glob.escape(beside)}*")):
        shutil.rmtree(old, ignore_errors=True)
    changed = [
        path for path, data in files.items() if not path.is_file() or path.read_bytes() != data
    ]
    removed = [path for path in unwanted if path not in files and path.is_file()]
    if not changed and not removed:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_staging_place(folder), prefix=beside) as staging:
        drafts = {path: Path(staging, str(i)) for i, path in enumerate(changed)}
        for path, draft in drafts.items():
            draft.write_bytes(files[path])
        # Ctrl-C reaches the main thread only, which waits here for the renames to finish.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_swap, drafts, removed, Path(staging)).result()


def _staging_place(folder: Path) -> Path:
    """Outside the folder, which may be published as it stands, if a rename can reach it."""
    is_reachable = os.access(folder.parent, os.W_OK) and not os.path.ismount(folder)
    return folder.parent if is_reachable and not folder.is_symlink() else folder


def _swap(drafts: Mapping[Path, Path], removed: list[Path], staging: Path) -> None:
    backups = {
        path: shutil.copy2(path, staging / f"old-{i}", follow_symlinks=False)
        for i, path in enumerate([*removed, *drafts])
        if path.is_file()
    }
    with ExitStack() as undo:
        # Removals come first, while the index that lists them is still in place.
        for path in [*removed, *drafts]:
            try:
                if path in drafts:
                    for parent in reversed([each for each in path.parents if not each.is_dir()]):
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                    drafts[path].replace(path)
                else:
                    path.unlink()
            except OSError as error:
                raise InputError(
                    f"cannot write {path} ({error.strerror}), so nothing was changed"
                ) from None
            if path in backups:
                undo.callback(os.replace, backups[path], path)
            else:
                undo.callback(path.unlink)
        undo.pop_all()
    for path in removed:
        with suppress(OSError):  # The first folder that is not empty ends this.
            for parent in path.parents:
                parent.rmdir()
