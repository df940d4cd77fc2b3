"""Is this recommender better than what is popular right now, and does this log measure what you think?"""

from recaudit.building.audit import GateError, audit
from recaudit.errors import Error
from recaudit.results.results import Results
from recaudit.results.results import open_results as open

__all__ = ["Error", "GateError", "Results", "audit", "open"]
