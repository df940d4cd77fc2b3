"""How much memory a fit can count on."""

from contextlib import suppress
from pathlib import Path

import psutil

CGROUPS, MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
# For each version of Linux's control groups: the limit, and the line of memory.stat with what can't be given back.
LIMITS = {"memory.max": "anon", "memory.limit_in_bytes": "total_rss"}


def free_bytes() -> int:
    """The machine's, or less in a container or a job with a limit of its own, which psutil doesn't read."""
    free = [int(psutil.virtual_memory().available)]
    for group in _groups():
        for limit, held in LIMITS.items():
            # No such file, or no limit, which is spelled `max`.
            with suppress(OSError, ValueError):
                figures = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
                free.append(int((group / limit).read_text()) - int(figures.get(held, 0)))
    return max(0, min(free))


def _groups() -> list[Path]:
    """This process's groups and all above them. A container sees its own group as the root."""
    groups = []
    for line in MEMBERSHIP.read_text().splitlines() if MEMBERSHIP.exists() else []:
        _, controllers, path = line.split(":", 2)
        if controllers in ("", "memory"):
            groups += [CGROUPS / controllers / part.relative_to("/") for part in (Path(path), *Path(path).parents)]
    return groups
