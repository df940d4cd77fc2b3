"""`make data NAME=ml-20m`: a MovieLens data set from GroupLens, checked against the checksum published beside it."""

import os
import re
import sys
from pathlib import Path

import pooch

GROUPLENS = "https://files.grouplens.org/datasets/movielens"
# Each data set's log and catalogue. That of ml-100k has a column per genre, which recaudit doesn't read.
FILES = {
    "ml-20m": ("ratings.csv", "movies.csv"),
    "ml-25m": ("ratings.csv", "movies.csv"),
    "ml-1m": ("ratings.dat", "movies.dat"),
    "ml-100k": ("u.data",),
    "ml-latest-small": ("ratings.csv", "movies.csv"),
}
# From the README's heading on the licence up to its next underlined heading.
LICENCE = re.compile(r"^[^\n]*usage license\s*\n=+.*?(?=^[^\n]+\n=+$|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def fetch(name: str, folder: Path, site: str) -> str:
    """Download and unpack the data set, unless it is there; return its licence and the command that reads it."""
    if name not in FILES:
        sys.exit(f"Pass one of {', '.join(FILES)}, as in `make data NAME=ml-20m`.")
    url = f"{site}/{name}.zip"
    pooch.get_logger().setLevel("WARNING")
    try:
        checksum = _published_checksum(url, folder)
        unzip = pooch.Unzip(extract_dir=".")
        pooch.retrieve(url, f"md5:{checksum}", f"{name}.zip", folder, processor=unzip, progressbar=True)
    except OSError as error:
        sys.exit(f"Can't download {url}: {error}")
    except ValueError:
        sys.exit(f"{url} doesn't match the checksum published beside it, so it was not kept. Try again.")
    readme = next((folder / name).glob("README*"))
    text = readme.read_text("latin-1")
    licence = found[0] if (found := LICENCE.search(text)) else text
    inputs = " ".join(
        f"{key}={folder / name / file}" for key, file in zip(("INPUT", "ITEMS"), FILES[name], strict=False)
    )
    return f"{licence.strip()}\n\nThe terms and the citation are in {readme}. Next:\n\n  make build {inputs}"


def _published_checksum(url: str, folder: Path) -> str:
    # Never an old copy: GroupLens replaces the "latest" data sets.
    file = folder / f"{Path(url).name}.md5"
    file.unlink(missing_ok=True)
    pooch.retrieve(f"{url}.md5", None, file.name, folder)
    if found := re.search(r"\b[0-9a-f]{32}\b", file.read_text("latin-1").lower()):
        return found[0]
    sys.exit(f"{url}.md5 holds no checksum, so the archive was not downloaded.")


if __name__ == "__main__":
    print(fetch(os.environ.get("RECAUDIT_NAME", ""), Path("data"), GROUPLENS))
