"""What Multi-VAE and SASRec share: the training loop, early stopping, and a lean softmax loss."""

import copy
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import numpy as np
import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.optim.adam import adam

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Config, Model, Scorer, Validate

Share = Annotated[float, Field(ge=0, lt=1)]


def _usable_device() -> torch.device:
    """torch also finds a GPU for which it was built without kernels. Only running one tells."""
    if torch.cuda.is_available():
        with suppress(RuntimeError):
            (torch.ones(1, device="cuda") + 1).item()
            return torch.device("cuda")
    return torch.device("cpu")


def _fast_type(device: torch.device) -> torch.dtype:
    """bfloat16 only where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


DEVICE = _usable_device()
# For the products over the catalogue in training. Weights and scores stay in float32.
FAST_TYPE = _fast_type(DEVICE)
# Logits made at a time: few enough for a processor's cache, or enough to fill a GPU.
LOGIT_CELLS = 2**28 if DEVICE.type == "cuda" else 2**22
# A weight, its gradient, Adam's two moments, the best epoch's copy, and the loss's working copies.
BYTES_PER_WEIGHT = 28


class NeuralConfig(Config):
    learning_rate: PositiveFloat = 0.001
    epochs: PositiveInt = 200
    patience: PositiveInt = 10
    validate_every: PositiveInt = 1

    @property
    def stops_early(self) -> bool:
        return self.validate_every < self.epochs


class Network(nn.Module):
    @abstractmethod
    def losses(self, training: Histories, epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        """The loss of each batch of one epoch."""

    @abstractmethod
    def scores(self, histories: Histories, users: Integers) -> Tensor: ...


class NetworkScorer(Scorer):
    device = DEVICE.type
    uses_every_core = True

    def __init__(self, network: Network) -> None:
        self.network = network

    def scores(self, histories: Histories, users: Integers) -> Floats:
        with torch.inference_mode():
            return self.network.eval().scores(histories, users).cpu().numpy()


class NeuralModel[NeuralConfigT: NeuralConfig](Model[NeuralConfigT]):
    closed_form = False
    libraries = ("numpy", "torch")

    @abstractmethod
    def network(self, config: NeuralConfigT) -> Network: ...

    def fit(self, config: NeuralConfigT, validate: Validate | None) -> Scorer:
        torch.manual_seed(self.seed)
        rng = np.random.default_rng(self.seed)
        network = self.network(config).to(DEVICE)
        optimiser = _Adam(list(network.parameters()), config.learning_rate)
        scorer = NetworkScorer(network)
        best_ndcg, best_epoch, best_weights = -1.0, 0, {}
        for epoch in range(1, config.epochs + 1):
            total = torch.zeros((), device=DEVICE)
            for loss in network.train().losses(self.training, epoch, rng):
                optimiser.descend(loss)
                total += loss.detach()
            if not total.isfinite():
                raise LearningError("its loss is NaN or infinite. Lower its learning_rate in recaudit_model_params.")
            scorer.epochs = epoch
            if validate is None or (epoch % config.validate_every and epoch < config.epochs):
                continue
            if (ndcg := validate(scorer)) > best_ndcg:
                best_ndcg, best_epoch, best_weights = ndcg, epoch, copy.deepcopy(network.state_dict())
            elif epoch - best_epoch >= config.patience:
                break
        if best_weights:
            network.load_state_dict(best_weights)
            scorer.validation_ndcg, scorer.epochs = best_ndcg, best_epoch
        return scorer


class _Adam:
    """torch's fused step without `torch.optim.Adam`, which spends a second importing the compiler."""

    def __init__(self, weights: list[Tensor], learning_rate: float) -> None:
        self._weights, self._learning_rate = weights, learning_rate
        self._moments = [[torch.zeros_like(each) for each in weights] for _ in range(2)]
        self._steps = [torch.zeros((), device=DEVICE) for _ in weights]

    def descend(self, loss: Tensor) -> None:
        gradients = [each.contiguous() for each in torch.autograd.grad(loss, self._weights)]
        with torch.no_grad():
            adam(
                self._weights,
                gradients,
                self._moments[0],
                self._moments[1],
                [],
                self._steps,
                fused=True,
                lr=self._learning_rate,
                beta1=0.9,
                beta2=0.98,
                eps=1e-8,
                weight_decay=0,
                amsgrad=False,
                maximize=False,
            )


def on_device(array: np.ndarray) -> Tensor:
    return torch.as_tensor(array, dtype=torch.int64 if array.dtype.kind == "i" else torch.float32, device=DEVICE)


def softmax_loss(states: Tensor, weights: Tensor, bias: Tensor | None, starts: Integers, targets: Tensor) -> Tensor:
    """The summed cross-entropy of `states @ weights.T + bias`, where row r has `targets[starts[r]:starts[r + 1]]`."""
    loss: Tensor = _SoftmaxLoss.apply(states, weights, bias, starts, targets)
    return loss


class _SoftmaxLoss(torch.autograd.Function):
    """Takes the gradients along with the loss, a few rows at a time, so that the logits are never held whole."""

    @staticmethod
    def forward(
        ctx: Any, states: Tensor, weights: Tensor, bias: Tensor | None, starts: Integers, targets: Tensor
    ) -> Tensor:
        counts = on_device(np.diff(starts))
        rows = torch.repeat_interleave(counts, output_size=len(targets))
        shares, counts = (-1 / counts).to(FAST_TYPE)[rows], counts[:, None].float()
        fast_states, fast_weights, scaled_states = (each.to(FAST_TYPE) for each in (states, weights, counts * states))
        fast_bias = None if bias is None else bias.to(FAST_TYPE)
        likelihoods, to_states = torch.empty(len(targets), device=DEVICE), torch.empty_like(states)
        to_weights = torch.zeros_like(weights)
        to_bias = torch.zeros(len(weights), device=DEVICE) if ctx.needs_input_grad[2] else None
        step = max(256, LOGIT_CELLS // len(weights) // 128 * 128)
        for first in range(0, len(states), step):
            chunk, pairs = slice(first, first + step), slice(starts[first], starts[min(first + step, len(states))])
            cells = (rows[pairs] - first, targets[pairs])
            errors = nn.functional.linear(fast_states[chunk], fast_weights, fast_bias).softmax(dim=1)
            likelihoods[pairs] = chosen = errors[cells]
            errors[cells] = chosen + shares[pairs]
            to_states[chunk] = errors @ fast_weights
            to_weights += errors.T @ scaled_states[chunk]
            if to_bias is not None:
                to_bias += (counts[chunk].T.to(FAST_TYPE) @ errors)[0]
        ctx.gradients = (to_states * counts, to_weights, to_bias)
        return -likelihoods.clamp_min(1e-30).log().sum()

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor | None, ...]:
        return (*(None if each is None else each.mul_(upstream[0]) for each in ctx.gradients), None, None)
