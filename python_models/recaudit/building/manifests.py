"""dbt's parsed project and its compiled Jinja, kept in the user's cache. Deleting them costs time and nothing else."""

import hashlib
import json
import marshal
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import distributions
from pathlib import Path

from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder
from platformdirs import user_cache_path

from recaudit.building.overhead import Templates, compiling_once
from recaudit.project import PROJECT

PARSED = ["dbt_project.yml", "profiles.yml", "macros/**/*", "models/**/*", "seeds/*", "tests/dbt/**/*"]
LIBRARIES = ["dbt-core", "dbt-adapters", "dbt-common", "dbt-duckdb", "dbt-spark", "jinja2"]
MOST_KEPT = 20

_loaded: dict[str, Manifest] = {}
_templates: Templates = {}


@contextmanager
def parsed_project(shape: object, parse: Callable[[], Manifest]) -> Iterator[Manifest]:
    """`shape` is whatever parsing reads besides the project's files. dbt never checks that a manifest is fresh."""
    key = _key(shape)
    file = Path(os.environ.get("RECAUDIT_CACHE") or user_cache_path("recaudit")) / f"{key}.manifest"
    kept = _load_templates(file)
    _templates.update(kept)
    with compiling_once(_templates):
        if key not in _loaded:
            _loaded[key] = _load(file) or _save(file, parse())
        yield _loaded[key]
    if (own := _own_templates(_loaded[key])).keys() - kept.keys():
        _write(file.with_suffix(".templates"), marshal.dumps(own))


def _key(shape: object) -> str:
    digest = hashlib.sha256(json.dumps([str(PROJECT), sys.version, shape], default=str).encode())
    for name in LIBRARIES:
        digest.update(str([found.version for found in distributions(name=name)]).encode())
    for file in sorted(file for pattern in PARSED for file in PROJECT.glob(pattern) if file.is_file()):
        digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()[:32]


def _load(file: Path) -> Manifest | None:
    try:
        kept: Manifest = Manifest.from_msgpack(file.read_bytes(), decoder=extended_mashumuro_decoder)
        file.touch()
    except OSError, ValueError, LookupError:
        return None
    kept.build_flat_graph()
    return kept


def _save(file: Path, parsed: Manifest) -> Manifest:
    _write(file, parsed.to_msgpack(extended_mashumaro_encoder))
    with suppress(OSError):
        for unused in sorted(file.parent.glob("*.manifest"), key=os.path.getmtime)[:-MOST_KEPT]:
            unused.unlink()
            unused.with_suffix(".templates").unlink(missing_ok=True)
    return parsed


def _load_templates(manifest_file: Path) -> Templates:
    try:
        return dict(marshal.loads(manifest_file.with_suffix(".templates").read_bytes()))
    except OSError, ValueError, EOFError, TypeError:
        return {}


def _own_templates(manifest: Manifest) -> Templates:
    """dbt also compiles vars, which may hold a secret."""
    sources = {macro.macro_sql for macro in manifest.macros.values()}
    sources |= {node.raw_code for node in manifest.nodes.values()}
    return {key: code for key, code in _templates.items() if key[1] in sources}


def _write(file: Path, content: bytes) -> None:
    # A cache that can't be written stops no build.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".manifest", delete=False) as draft:
            draft.write(content)
        os.replace(draft.name, file)
