"""Whole command against whole command, with both sides' imports and reading."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from jobs import Log
from processes import PEER_SCRIPTS, dbt, measured, python_of, recaudit

NO_MODELS: dict[str, Any] = {"learned_models": []}
UNTUNED = {"learned_models": ["item_knn", "pure_svd"], "tuning_trials": 0}


@dataclass(frozen=True)
class Command:
    name: str
    log: Log
    settings: dict[str, Any]
    peer_models: Literal["popularity", "all"]
    # The peer's time over ours.
    target: float | None
    stops_at_leaderboard: bool = False


COMMANDS = [
    Command("whole_popularity_small", "small", NO_MODELS, "popularity", 1 / 5),
    Command("whole_default_small", "small", {}, "all", 1 / 3),
    Command("whole_popularity_medium", "medium", NO_MODELS, "popularity", None),
    Command("whole_default_medium", "medium", {}, "all", None),
    Command("whole_popularity_large", "large", NO_MODELS, "popularity", 2, stops_at_leaderboard=True),
    Command("whole_untuned_large", "large", UNTUNED, "all", 2, stops_at_leaderboard=True),
]


def time_command(command: Command, log: Path, folder: Path, environments: Path) -> dict[str, Any]:
    """A whole build runs twice: the second time, dbt's parse and the fits are kept."""
    settings = command.settings | {"input": log}
    if command.stops_at_leaderboard:
        first = last = dbt("build", folder, "+recaudit__leaderboard", settings)
    else:
        first, last = (recaudit(folder, "build", settings=settings) for _ in range(2))
    # With torch beside it, RecTools would spend seconds on importing that.
    peer = [python_of("rectools_plain", environments), PEER_SCRIPTS / "cross_validate.py", log, command.peer_models]
    theirs = measured(peer, folder / "peer.txt", {})
    print(f"{command.name}: {first.seconds:.1f} s, then {last.seconds:.1f} s, against {theirs.seconds:.1f} s")
    usages = {"first": asdict(first), "last": asdict(last), "peer": asdict(theirs)}
    return {"job": command.name, **usages, "ratio": theirs.seconds / last.seconds, "target": command.target}


def commands_table(results: list[dict[str, Any]]) -> list[str]:
    return ["job | first s | latest s | GB | RecTools s | RecTools GB | ratio | target"] + [
        "{job} | {first[seconds]:.1f} | {last[seconds]:.1f} | {first[peak_gb]:.1f} | {peer[seconds]:.1f} "
        "| {peer[peak_gb]:.1f} | {ratio:.2f} | {goal}".format(**result, goal=round(result["target"] or 0, 2) or "")
        for result in results
    ]
