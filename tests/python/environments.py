"""Fresh Python environments with only what recaudit declares, and commands run as a user would run them."""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from harness import ROOT
from packaging.requirements import Requirement

ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name == "RECAUDIT_CACHE" or not name.startswith(("RECAUDIT", "PYTHONPATH", "DBT", "MAKE"))
}
OFFLINE = ["--no-index", "--no-build-isolation", "--quiet"]

_scratch = tempfile.TemporaryDirectory(prefix="recaudit-repository-")


def run(*command, cwd, **environment):
    return subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def succeed(*command, cwd, **environment):
    result = run(*command, cwd=cwd, **environment)
    assert result.returncode == 0, result.stdout
    return result.stdout


def fresh_python(folder):
    """Without recaudit and without torch. It links to this environment's packages, so that nothing is downloaded."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/python*/site-packages")
    for name, source in _declared_packages().items():
        (packages / name).symlink_to(source)
    return folder / "bin/python"


def install(python, source):
    """Fails if recaudit asks for anything that the environment lacks."""
    succeed(sys.executable, "-m", "pip", "--python", python, "install", *OFFLINE, source, cwd=python.parent)


@functools.cache
def repository():
    """The working tree, as a git repository of its own."""
    folder = Path(_scratch.name)
    for name in succeed("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    succeed("git", "init", "--initial-branch=main", cwd=folder)
    succeed("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    succeed("git", *author, "commit", "--message=Snapshot", cwd=folder)
    return folder


@functools.cache
def _declared_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = [Requirement(line) for line in project["project"]["dependencies"] + project["build-system"]["requires"]]
    packages, seen = {}, set()
    for requirement in needed:
        if (key := (requirement.name, frozenset(requirement.extras))) in seen:
            continue
        seen.add(key)
        installed = distribution(requirement.name)
        tops = {file.parts[0] for file in installed.files} - {"..", "__pycache__"}
        packages |= {top: installed.locate_file(top) for top in tops}
        needed += [
            inner
            for inner in map(Requirement, installed.requires or [])
            if not inner.marker or any(inner.marker.evaluate({"extra": extra}) for extra in {"", *requirement.extras})
        ]
    return packages
