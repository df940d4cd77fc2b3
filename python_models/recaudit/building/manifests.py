"""dbt's parsed project, kept between builds in the user's cache. Deleting it costs time and nothing else."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder
from platformdirs import user_cache_path

from recaudit.project import PROJECT

PARSED = ["dbt_project.yml", "profiles.yml", "macros/**/*", "models/**/*", "seeds/*", "tests/dbt/**/*"]
MOST_KEPT = 20

_loaded: dict[str, Manifest] = {}


def manifest(shape: object, parse: Callable[[], Manifest]) -> Manifest:
    """`shape` is whatever parsing reads besides the project's files. dbt never checks that a manifest is fresh."""
    key = _key(shape)
    if key not in _loaded:
        file = Path(os.environ.get("RECAUDIT_CACHE") or user_cache_path("recaudit")) / f"{key}.manifest"
        _loaded[key] = _load(file) or _save(file, parse())
    return _loaded[key]


def _key(shape: object) -> str:
    digest = hashlib.sha256(json.dumps([str(PROJECT), shape], default=str).encode())
    for name in ("dbt-core", "dbt-adapters", "dbt-common", "dbt-duckdb", "dbt-spark"):
        digest.update(str([found.version for found in distributions(name=name)]).encode())
    for file in sorted(file for pattern in PARSED for file in PROJECT.glob(pattern) if file.is_file()):
        digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()[:32]


def _load(file: Path) -> Manifest | None:
    try:
        kept: Manifest = Manifest.from_msgpack(file.read_bytes(), decoder=extended_mashumuro_decoder)
        file.touch()
    except (OSError, ValueError, LookupError):
        return None
    kept.build_flat_graph()
    return kept


def _save(file: Path, parsed: Manifest) -> Manifest:
    # A cache that can't be written stops no build.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".manifest", delete=False) as draft:
            draft.write(parsed.to_msgpack(extended_mashumaro_encoder))
        os.replace(draft.name, file)
        for unused in sorted(file.parent.glob("*.manifest"), key=os.path.getmtime)[:-MOST_KEPT]:
            unused.unlink()
    return parsed
