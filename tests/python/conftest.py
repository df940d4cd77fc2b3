import os
import tempfile

# Workers and commands inherit it, so the project is parsed once for each shape of its graph.
_cache = tempfile.TemporaryDirectory(prefix="recaudit-cache-")
os.environ.setdefault("RECAUDIT_CACHE", _cache.name)
