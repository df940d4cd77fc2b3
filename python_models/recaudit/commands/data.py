"""A MovieLens data set from GroupLens, checked against the checksum published beside it."""

import re
import shlex
from pathlib import Path

import click
import pooch

from recaudit.building.database import DEFAULT_DATABASE
from recaudit.commands.options import database_option
from recaudit.commands.terminal import program
from recaudit.errors import Error

GROUPLENS = "https://files.grouplens.org/datasets/movielens"
# What a build needs to read each. The catalogue of ml-100k has a column per genre, which recaudit doesn't read.
CSV_FILES = "{0}/ratings.csv --items {0}/movies.csv"
BUILD_ARGUMENTS = {
    "ml-20m": CSV_FILES,
    "ml-25m": CSV_FILES,
    "ml-1m": "{0}/ratings.dat --items {0}/movies.dat --item-read-options encoding=latin-1",
    "ml-100k": "{0}/u.data",
    "ml-latest-small": CSV_FILES,
}
# From the README's heading on the licence up to its next underlined heading.
LICENCE = re.compile(r"^[^\n]*usage license\s*\n=+.*?(?=^[^\n]+\n=+$|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def fetch(name: str, folder: Path, site: str) -> str:
    """Download and unpack the data set, unless it is there; return its licence and the command that reads it."""
    if name not in BUILD_ARGUMENTS:
        raise Error(f"Name one of {', '.join(BUILD_ARGUMENTS)}, as in `recaudit data ml-20m`.")
    url = f"{site}/{name}.zip"
    pooch.get_logger().setLevel("WARNING")
    try:
        checksum = _published_checksum(url, folder)
        unzip = pooch.Unzip(extract_dir=".")
        pooch.retrieve(url, f"md5:{checksum}", f"{name}.zip", folder, processor=unzip, progressbar=True)
    except OSError as error:
        raise Error(f"Can't download {url}: {error}") from None
    except ValueError:
        raise Error(f"{url} doesn't match the checksum published beside it, so it was not kept. Try again.") from None
    readme = next((folder / name).glob("README*"))
    text = readme.read_text("latin-1")
    licence = found[0] if (found := LICENCE.search(text)) else text
    arguments = BUILD_ARGUMENTS[name].format(shlex.quote(str(folder / name)))
    return f"{licence.strip()}\n\nThe terms and the citation are in {readme}. Next:\n\n  {program()} build {arguments}"


def _published_checksum(url: str, folder: Path) -> str:
    archive = folder / Path(url).name
    file = archive.with_suffix(".zip.md5")
    # An archive that is here is checked against the checksum that came with it, so no network is needed.
    if not archive.exists():
        file.unlink(missing_ok=True)
    pooch.retrieve(f"{url}.md5", None, file.name, folder)
    if found := re.search(r"\b[0-9a-f]{32}\b", file.read_text("latin-1").lower()):
        return found[0]
    raise Error(f"{url}.md5 holds no checksum, so the archive was not downloaded.")


@click.command()
@click.argument("name", default="", envvar="RECAUDIT_NAME")
@database_option
def data(name: str, database: Path) -> None:
    """Download a MovieLens data set, such as ml-20m, into data/."""
    elsewhere = "" if database == Path(DEFAULT_DATABASE) else f" --db {shlex.quote(str(database))}"
    click.echo(fetch(name, Path("data"), GROUPLENS) + elsewhere)
