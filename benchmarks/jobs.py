"""Each job: recaudit's vars, and what its fastest peer is asked to do."""

from dataclasses import dataclass, field
from typing import Any, Literal

TRIALS = 30
# Multi-VAE's epochs are short, so it runs this many for each of SASRec's.
VAE_EPOCHS = 10

# Which part of the build is set against the peer. `build` is all of it; `nodes` leaves out dbt's start-up; `learning`
# is the two Python models, from reading the split to writing the lists; `fit` is one fit and its ranking;
# `sql` is the model's own dbt node.
Span = Literal["build", "nodes", "learning", "fit", "sql"]
Log = Literal["small", "medium", "large"]


@dataclass(frozen=True)
class Peer:
    name: str
    environment: Literal["irspack", "recpack", "rectools"]
    function: str
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    name: str
    log: Log
    model: str
    settings: dict[str, Any]
    peer: Peer
    span: Span
    target: float | None
    by_default: bool = True


def all_jobs(peer_trials: int, epochs: int) -> list[Job]:
    return [
        *_popularity_jobs(),
        *_tuning_jobs(peer_trials),
        *_backtest_jobs(peer_trials),
        *_fit_jobs(),
        *_neural_jobs(epochs),
        *_sasrec_jobs_to_the_end(),
        *_quality_jobs(peer_trials),
    ]


def _popularity_jobs() -> list[Job]:
    alone = {"baselines": ["most_pop"]}
    papers = {"baselines": ["most_pop", "as_of_pop", "recent_pop", "decay_pop"]}
    return [
        Job("popularity", "large", "recent_pop", papers, Peer("RecTools", "rectools", "recent_pop"), "build", 2),
        Job("most_pop", "large", "most_pop", alone, Peer("irspack", "irspack", "most_pop"), "nodes", 2),
    ]


def _tuning_jobs(peer_trials: int) -> list[Job]:
    logs: list[Log] = ["small", "medium"]
    return [
        Job(f"tune_{model}_{log}", log, model, _tuned(model), _tuning_peer("tuned", model, peer_trials), "learning", 5)
        for log in logs
        for model in ("item_knn", "pure_svd", "ease")
    ]


def _backtest_jobs(peer_trials: int) -> list[Job]:
    def job(model: str) -> Job:
        settings, peer = _tuned(model) | {"split": "backtest"}, _tuning_peer("backtested", model, peer_trials)
        return Job(f"backtest_{model}", "medium", model, settings, peer, "learning", 5)

    return [job(model) for model in ("item_knn", "pure_svd", "ease", "rp3beta")]


def _tuning_peer(function: str, model: str, trials: int) -> Peer:
    # irspack would also search other similarities than the cosine.
    fixed = {"normalize": True, "feature_weighting": "NONE"} if model == "item_knn" else {}
    name = "irspack" if trials == TRIALS else f"irspack, {trials} trials scaled to {TRIALS}"
    return Peer(name, "irspack", function, {"model": model, "trials": TRIALS, "trials_run": trials, "fixed": fixed})


def _irspack(model: str, **fixed: float) -> Peer:
    return Peer("irspack", "irspack", "fitted", {"model": model, "fixed": fixed})


def _fit_jobs() -> list[Job]:
    """`rp3beta` and `ials` have two peers, either of which may be the faster."""
    walk = {"alpha": 0.6, "beta": 0.4, "neighbours": 200}
    als = {"factors": 64, "unobserved_weight": 0.2, "penalty": 5, "iterations": 12}
    knn = Peer("implicit", "irspack", "implicit_knn", {"neighbours": 100})
    pairs: list[tuple[str, dict[str, Any], Peer, int]] = [
        ("item_knn", {"neighbours": 100, "shrink": 0}, knn, 2),
        ("pure_svd", {"factors": 64}, _irspack("pure_svd", n_components=64), 2),
        ("ease", {"penalty": 500}, _irspack("ease", reg=500), 2),
        ("rp3beta", walk, Peer("similaripy", "irspack", "similaripy_rp3beta", walk), 2),
        ("rp3beta", walk, _irspack("rp3beta", alpha=0.6, beta=0.4, top_k=200), 2),
        ("ials", als, Peer("implicit", "irspack", "implicit_als", als), 1),
        ("ials", als, _irspack("ials", n_components=64, alpha0=0.2, reg=5, nu=0, train_epochs=12), 1),
    ]
    rules = {"baselines": ["most_pop"], "learned_models": ["sequential_rules"]}
    recpack = Peer("RecPack", "recpack", "sequential_rules")
    return [
        *(
            Job(f"fit_{model}_{peer.name}", "medium", model, _learned(model, params), peer, "fit", target)
            for model, params, peer, target in pairs
        ),
        Job("fit_sequential_rules", "medium", "sequential_rules", rules, recpack, "sql", 2),
    ]


def _neural_jobs(epochs: int) -> list[Job]:
    def sasrec(loss: str, peer_loss: str, target: int) -> Job:
        peer = Peer("RecTools", "rectools", "sasrec", {"loss": peer_loss, "epochs": epochs, "session_max_len": 200})
        settings = _learned("sasrec", {"loss": loss, "epochs": epochs, "patience": epochs})
        return Job(f"sasrec_{loss}", "medium", "sasrec", settings, peer, "fit", target)

    rounds = VAE_EPOCHS * epochs
    peer = Peer("irspack", "irspack", "multi_vae", {"epochs": rounds, "stop_early": False})
    settings = _learned("multi_vae", {"epochs": rounds, "patience": rounds})
    vae = Job("multi_vae", "medium", "multi_vae", settings, peer, "fit", 2)
    return [sasrec("softmax", "softmax", 4), sasrec("bce", "BCE", 2), vae]


def _sasrec_jobs_to_the_end() -> list[Job]:
    """At the defaults, RecTools needs about an hour on two cores. They run only when named."""

    def job(name: str, history: int, patience: int) -> Job:
        peer = Peer("RecTools", "rectools", "sasrec_to_best", {"session_max_len": history, "patience": patience})
        settings = _learned("sasrec", {"history": history, "patience": patience})
        return Job(name, "medium", "sasrec", settings, peer, "fit", 4, by_default=False)

    return [job("to_the_end_default", 200, 10), job("to_the_end_short", 50, 3)]


def _quality_jobs(peer_trials: int) -> list[Job]:
    """Models tuned or trained to the end on the small log. They run only when named."""
    vae = Peer("irspack", "irspack", "multi_vae", {"epochs": 200, "stop_early": True})
    sasrec = Peer("RecTools", "rectools", "sasrec", {"epochs": 40, "session_max_len": 50, "batch_size": 20})
    short = {"epochs": 40, "history": 50, "batch_users": 20}
    peers = {model: _tuning_peer("tuned", model, peer_trials) for model in ("rp3beta", "ials")}
    return [
        *(
            Job(f"quality_{model}", "small", model, _tuned(model), peer, "learning", None, False)
            for model, peer in peers.items()
        ),
        Job("quality_multi_vae", "small", "multi_vae", _learned("multi_vae", {}), vae, "fit", None, by_default=False),
        Job("quality_sasrec", "small", "sasrec", _learned("sasrec", short), sasrec, "fit", None, by_default=False),
    ]


def _tuned(model: str) -> dict[str, Any]:
    """No peer tunes a training window."""
    return _learned(model, {"window": "all"}, TRIALS)


def _learned(model: str, params: dict[str, Any], trials: int = 0) -> dict[str, Any]:
    return {
        "baselines": ["most_pop"],
        "learned_models": [model],
        "model_params": {model: params},
        "tuning_trials": trials,
    }
