import subprocess
import sys

from harness import ROOT


def test_the_generator_writes_the_committed_seeds(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make_demo.py", tmp_path], check=True)

    for name in ("recaudit_demo_log.csv", "recaudit_demo_items.csv"):
        assert (tmp_path / name).read_text().splitlines() == (ROOT / "seeds" / name).read_text().splitlines()
