"""`make data NAME=ml-20m`: a MovieLens data set from GroupLens, checked against the checksum published beside it."""

import os
import re
import sys
from pathlib import Path

import pooch

GROUPLENS = "https://files.grouplens.org/datasets/movielens"
# What `make build` needs to read each. The catalogue of ml-100k has a column per genre, which recaudit doesn't read.
CSV_FILES = "INPUT={0}/ratings.csv ITEMS={0}/movies.csv"
BUILD_ARGUMENTS = {
    "ml-20m": CSV_FILES,
    "ml-25m": CSV_FILES,
    "ml-1m": "INPUT={0}/ratings.dat ITEMS={0}/movies.dat VARS='{{recaudit_item_read_options: {{encoding: latin-1}}}}'",
    "ml-100k": "INPUT={0}/u.data",
    "ml-latest-small": CSV_FILES,
}
# From the README's heading on the licence up to its next underlined heading.
LICENCE = re.compile(r"^[^\n]*usage license\s*\n=+.*?(?=^[^\n]+\n=+$|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def fetch(name: str, folder: Path, site: str) -> str:
    """Download and unpack the data set, unless it is there; return its licence and the command that reads it."""
    if name not in BUILD_ARGUMENTS:
        sys.exit(f"Pass one of {', '.join(BUILD_ARGUMENTS)}, as in `make data NAME=ml-20m`.")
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
    arguments = BUILD_ARGUMENTS[name].format(folder / name)
    return f"{licence.strip()}\n\nThe terms and the citation are in {readme}. Next:\n\n  make build {arguments}"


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
