"""What each stage of a Spark application did, read from its event log."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

LOGGING = {
    "spark.eventLog.enabled": "true",
    "spark.eventLog.compress": "false",
    "spark.eventLog.rolling.enabled": "false",
}


@dataclass
class Stage:
    table: str
    """The table being written, or "" in a check."""
    shuffled_bytes: int = 0
    driver_bytes: int = 0
    most_operator_rows: int = 0
    task_rows: list[int] = field(default_factory=list)
    """The rows that each task read from a shuffle."""


def configure(folder: Path, settings: dict[str, str]) -> dict[str, str]:
    """The environment under which Spark starts with these settings, and logs its events in `folder`/events."""
    (folder / "events").mkdir(parents=True)
    settings = {**LOGGING, "spark.eventLog.dir": str(folder / "events"), **settings}
    (folder / "spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    return {"SPARK_CONF_DIR": str(folder), "RECAUDIT_SPARK_DIR": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"}


def read_stages(lines: Iterable[str]) -> list[Stage]:
    tables: dict[str, str] = {}
    stages: dict[int, Stage] = {}
    for event in map(json.loads, lines):
        kind = event["Event"]
        if kind.endswith("SQLExecutionStart"):
            written = re.search(r"InsertIntoHadoopFsRelationCommand [^,]*/(\w+),", json.dumps(event["sparkPlanInfo"]))
            tables[str(event["executionId"])] = written[1] if written else ""
        elif kind == "SparkListenerStageSubmitted":
            execution = event["Properties"].get("spark.sql.execution.id")
            stages[event["Stage Info"]["Stage ID"]] = Stage(tables.get(execution, ""))
        elif kind == "SparkListenerTaskEnd" and (task := event.get("Task Metrics")):
            stage = stages[event["Stage ID"]]
            stage.shuffled_bytes += task["Shuffle Write Metrics"]["Shuffle Bytes Written"]
            stage.driver_bytes += task["Result Size"]
            stage.task_rows.append(task["Shuffle Read Metrics"]["Total Records Read"])
        elif kind == "SparkListenerStageCompleted":
            counters = event["Stage Info"]["Accumulables"]
            rows = (int(counter["Value"]) for counter in counters if counter.get("Name") == "number of output rows")
            stages[event["Stage Info"]["Stage ID"]].most_operator_rows = max(rows, default=0)
    return list(stages.values())
