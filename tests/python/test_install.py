"""The installed command, from an empty folder, in environments that have no checkout and no torch."""

import re
import sys
from pathlib import Path

import pytest
from environments import OFFLINE, fresh_python, install, repository, run, succeed
from harness import ROOT
from shop import write_orders

PROGRESS = re.compile(r"(Starting|Reading|.*: about [\d:]+ left.*)\.")


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", *OFFLINE, repository(), cwd=folder)
    python = fresh_python(folder / "venv")
    install(python, next(folder.glob("recaudit-*.whl")))
    return python


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    python = fresh_python(tmp_path_factory.mktemp("git"))
    install(python, f"git+{repository().as_uri()}")
    return python


def package_files(python):
    [package] = python.parents[1].glob("lib/python*/site-packages/recaudit")
    return {path.relative_to(package): path.stat().st_mtime for path in package.rglob("*")}


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_the_command_builds_exports_and_reports_and_leaves_the_package_alone(source, request, tmp_path):
    python = request.getfixturevalue(source)
    command, before = python.with_name("recaudit"), package_files(python)
    assert "No module named 'torch'" in run(python, "-c", "import torch", cwd=tmp_path).stdout
    log, folder = write_orders(tmp_path / "orders.csv"), tmp_path / "empty"
    folder.mkdir()

    printed = succeed(command, "build", log, "--where", "Quantity > 0", "--tuning-trials", "2", cwd=folder)
    succeed(command, "export", cwd=folder)
    succeed(command, "report", cwd=folder)

    assert "Verdict\n  The winner is" in printed
    # The slower the machine, the more lines of progress.
    assert len([line for line in printed.splitlines() if not PROGRESS.fullmatch(line)]) <= 45
    assert re.search(r"^item_knn +0\.\d{4} +0\.\d{4} to 0\.\d{4} +\+\d+% +beats it$", printed, re.MULTILINE)
    assert len(list(folder.glob("export/*/fold=*/history.parquet"))) == 5
    assert "(item_knn)" in (folder / "report.html").read_text()
    made = {path.name for path in folder.iterdir() if not path.name.startswith("recaudit.duckdb")}
    assert made == {"export", "recaudit_published.duckdb", "report.html"}
    assert package_files(python) == before


def test_the_wheel_holds_every_module(from_wheel):
    source = ROOT / "python_models/recaudit"
    assert {path.relative_to(source) for path in source.rglob("*.py")} | {Path("py.typed")} <= set(
        package_files(from_wheel)
    )


def test_without_torch_the_demo_runs_the_other_models_and_says_how_to_get_the_rest(from_wheel, tmp_path):
    quick = ["--experiments", "none", "--tuning-trials", "0"]
    printed = succeed(from_wheel.with_name("recaudit"), "build", *quick, cwd=tmp_path)
    assert re.findall(r"^(ease|sasrec|multi_vae) ", printed, re.MULTILINE) == ["ease"]
    assert re.search("multi_vae and sasrec.*pip install torch", " ".join(printed.split()))


def test_without_torch_a_neural_model_is_refused_before_any_work(from_wheel, tmp_path):
    result = run(from_wheel.with_name("recaudit"), "build", "unread.csv", "--preset", "full", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.startswith("multi_vae needs PyTorch. Run `pip install torch`")


@pytest.mark.parametrize(
    ("variables", "installs"),
    [
        ("{recaudit_learned_models: [ease, sasrec]}", True),
        ("{recaudit_preset: movielens1518}", True),
        ("{recaudit_preset: full, recaudit_learned_models: [ease]}", False),
        ("{recaudit_preset: demo, recaudit_where: full_name = 'sasrec'}", False),
        ("{broken", False),
    ],
)
def test_make_installs_torch_only_for_a_neural_model(variables, installs, from_wheel):
    stand_ins = [f"BIN={from_wheel.parent}", "INSTALL=echo installing", "--old-file=.venv/.core"]
    printed = succeed("make", "torch-if-asked", f"VARS={variables}", *stand_ins, cwd=ROOT)
    assert ("installing .[torch]" in printed) == installs


@pytest.mark.parametrize("minor", [13, 15])
def test_another_python_is_refused_before_anything_is_installed(tmp_path, minor):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 0)")
    python = f"PYTHON=PYTHONPATH={tmp_path} {sys.executable}"
    by_make = run("make", "--no-print-directory", "setup", python, cwd=repository())
    assert by_make.stdout.startswith(f"recaudit needs Python 3.14, and this is 3.{minor}")
    assert not (repository() / ".venv").exists()

    download = ["download", "--no-deps", "--python-version", f"3.{minor}", *OFFLINE]
    by_pip = run(sys.executable, "-m", "pip", *download, repository(), cwd=tmp_path)
    assert f"requires a different Python: 3.{minor}" in by_pip.stdout
