"""Each job: recaudit's vars, and what its fastest peer is asked to do."""

from dataclasses import dataclass, field
from typing import Any, Literal

TRIALS = 30
# Multi-VAE's epochs are short, so it runs this many for each of SASRec's.
VAE_EPOCHS = 10

# Which part of the build is set against the peer. `build` is all of it; `nodes` leaves out dbt's start-up; `learning`
# is the two Python models, from reading the split to writing the lists; `fit` is one fit and its ranking.
Span = Literal["build", "nodes", "learning", "fit"]


@dataclass(frozen=True)
class Peer:
    name: str
    environment: Literal["irspack", "rectools"]
    function: str
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    name: str
    log: Literal["small", "medium", "large"]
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
        *_fit_jobs(),
        *_neural_jobs(epochs),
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
    # irspack would also search other similarities than the cosine.
    fixed: dict[str, dict[str, Any]] = {
        "item_knn": {"normalize": True, "feature_weighting": "NONE"},
        "pure_svd": {},
        "ease": {},
    }
    name = "irspack" if peer_trials == TRIALS else f"irspack, {peer_trials} trials scaled to {TRIALS}"
    logs: list[Literal["small", "medium"]] = ["small", "medium"]
    return [
        Job(
            f"tune_{model}_{log}",
            log,
            model,
            _learned(model, {}, TRIALS),
            Peer(
                name, "irspack", "tuned", {"model": model, "trials": TRIALS, "trials_run": peer_trials, "fixed": kept}
            ),
            "learning",
            5,
        )
        for log in logs
        for model, kept in fixed.items()
    ]


def _fit_jobs() -> list[Job]:
    def irspack(model: str, **fixed: float) -> Peer:
        return Peer("irspack", "irspack", "fitted", {"model": model, "fixed": fixed})

    pairs: dict[str, tuple[dict[str, Any], Peer]] = {
        "item_knn": (
            {"neighbours": 100, "shrink": 0},
            Peer("implicit", "irspack", "implicit_knn", {"neighbours": 100}),
        ),
        "pure_svd": ({"factors": 64}, irspack("pure_svd", n_components=64)),
        "ease": ({"penalty": 500}, irspack("ease", reg=500)),
    }
    return [
        Job(f"fit_{model}", "medium", model, _learned(model, params), peer, "fit", 2)
        for model, (params, peer) in pairs.items()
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


def _quality_jobs(peer_trials: int) -> list[Job]:
    """Models tuned or trained to the end on the small log. They run only when named."""
    vae = Peer("irspack", "irspack", "multi_vae", {"epochs": 200, "stop_early": True})
    sasrec = Peer("RecTools", "rectools", "sasrec", {"epochs": 40, "session_max_len": 50, "batch_size": 20})
    short = {"epochs": 40, "history": 50, "batch_users": 20}
    search = {"trials": TRIALS, "trials_run": peer_trials, "fixed": {}}
    peers = {model: Peer("irspack", "irspack", "tuned", search | {"model": model}) for model in ("rp3beta", "ials")}
    return [
        *(
            Job(f"quality_{model}", "small", model, _learned(model, {}, TRIALS), peer, "learning", None, False)
            for model, peer in peers.items()
        ),
        Job("quality_multi_vae", "small", "multi_vae", _learned("multi_vae", {}), vae, "fit", None, by_default=False),
        Job("quality_sasrec", "small", "sasrec", _learned("sasrec", short), sasrec, "fit", None, by_default=False),
    ]


def _learned(model: str, params: dict[str, Any], trials: int = 0) -> dict[str, Any]:
    return {
        "baselines": ["most_pop"],
        "learned_models": [model],
        "model_params": {model: params},
        "tuning_trials": trials,
    }
