"""How a dbt command ended, in words for the user."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, Self

from dbt.cli.main import dbtRunnerResult

from recaudit.errors import Error
from recaudit.project import macros

GATES = macros.gates()
# What dbt, DuckDB and Java put around a message.
WRAPPING = re.compile(
    r"^ *(Database|Runtime|Compilation) Error( in \w+ \S+ \(.*\))?$|^ *compiled code at .*|Invalid Input Error: "
    r"|Traceback \(most recent call last\):\n(\s+(File .*|    .*)\n)+"
    r"|^\s*at [\w.$/<>]+\(.*\)$|The CSV Parser state machine reached an invalid state(?s:.*)"
    r"|^ *LINE \d+:.*\n.*|^ *Possible (fixes|solutions):(?s:.*)",
    re.MULTILINE,
)
LONGEST_MESSAGE = 20


@dataclass
class Outcome:
    result: dbtRunnerResult = field(default_factory=lambda: dbtRunnerResult(success=False))
    # What the project prints for those who run dbt themselves.
    printed: list[str] = field(default_factory=list)
    # Why the gate failed, and what to do about an engine's error.
    remarks: list[str] = field(default_factory=list)

    def listen(self, event: Any) -> None:
        if event.info.name == "PrintEvent":
            self.printed.append(event.info.msg)
        elif event.info.name == "JinjaLogInfo" and event.data.node_info.resource_type != "model":
            self.remarks.append(event.info.msg)

    @property
    def failed_only_the_gate(self) -> bool:
        failed = {(failure.node.name, failure.status) for failure in self._failures}
        return bool(failed) and failed <= {(gate, "fail") for gate in GATES}

    def checked(self) -> Self:
        if not self.result.success:
            raise Error(self.problem)
        return self

    @property
    def problem(self) -> str:
        causes = [_cause(failure) for failure in self._failures if failure.node.name not in GATES or not self.remarks]
        if self.result.exception:
            causes.append(_unwrapped(str(self.result.exception)))
        return "\n".join(dict.fromkeys(filter(None, causes + self.remarks)))

    @property
    def _failures(self) -> list[Any]:
        return [node for node in getattr(self.result.result, "results", []) if node.status in ("error", "fail")]


def _cause(failure: Any) -> str:
    if failure.status == "fail":
        return f"The results are not sound: recaudit's own check {failure.node.name} failed. Please report it."
    # A user's model keeps its own traceback, whole.
    if own := re.search(r"^( *)Your model .*", failure.message or "", re.DOTALL | re.MULTILINE):
        return textwrap.dedent(own[0].partition("compiled code at")[0]).rstrip()
    return _unwrapped(failure.message or "")


def _unwrapped(message: str) -> str:
    lines = [line.strip() for line in WRAPPING.sub("", message).split("\n") if line.strip()]
    more = ["--verbose shows the rest."] if len(lines) > LONGEST_MESSAGE else []
    return "\n".join(lines[:LONGEST_MESSAGE] + more)
