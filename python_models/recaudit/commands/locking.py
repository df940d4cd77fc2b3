"""Keeps two commands from working on the same tables at once."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout


def lock_or_exit(lock_file: Path, guarded: Path, alternative: str) -> AbstractContextManager[object]:
    try:
        return FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        sys.exit(f"Another build is using {guarded}. Wait for it, or name another {alternative}.")
