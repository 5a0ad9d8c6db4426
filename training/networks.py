"""The networks, their losses, and how they are saved for OpenCV."""

import copy
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import graphs
from vision.arrays import Array
from vision.dice.kinds import ANSWERS, Kind
from vision.dice.numerals import CLASSES


def _conv(wide_in: int, wide_out: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(wide_in, wide_out, 3, stride, 1, bias=False),
        nn.BatchNorm2d(wide_out),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, wide: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(wide, wide), _conv(wide, wide))

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = features + self.body(features)
        return summed


def finder() -> nn.Module:
    """For each cell: is a die here, the way to its top face's centre, its size, and its kind."""
    head = nn.Conv2d(48, 10, 1)
    return nn.Sequential(
        _conv(3, 16, 2), _conv(16, 24, 2), _conv(24, 24), _conv(24, 48, 2),
        _Residual(48), _Residual(48), head,
    )  # fmt: skip


def close_look() -> nn.Module:
    """For one close-up: no die or which face, obstructed, centre, size, lean."""
    return nn.Sequential(
        _conv(3, 24, 2), _conv(24, 32), _conv(32, 48, 2), _Residual(48),
        _conv(48, 96, 2), _conv(96, 96), _conv(96, 128, 2),
        nn.Flatten(), nn.Linear(128 * 9, 64), nn.ReLU(), nn.Linear(64, 13),
    )  # fmt: skip


class Kinds(nn.Module):  # type: ignore[misc]
    """For one close-up: its kind, obstructed, centre, size, lean, and maps of where its faces are.
    It has the close look's layers, in their order, so that it can start from them."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 24, 2), _conv(24, 32), _conv(32, 48, 2), _Residual(48))
        self.coarse = nn.Sequential(_conv(48, 96, 2), _conv(96, 96))
        self.from_fine, self.from_coarse = nn.Conv2d(48, 24, 1), nn.ConvTranspose2d(96, 24, 2, 2)
        self.maps = nn.Sequential(nn.ReLU(), nn.Conv2d(24, 2, 3, 1, 1), nn.Flatten())
        self.answers = nn.Sequential(
            _conv(96, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * 9, 128),
            nn.ReLU(),
            nn.Linear(128, ANSWERS),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        coarse = self.coarse(fine)
        maps = self.maps(self.from_fine(fine) + self.from_coarse(coarse))
        return torch.cat([self.answers(coarse), maps], 1)


def numerals() -> nn.Module:
    """For one squared top face: which upright numeral, or a turned one, pips or something else."""
    return nn.Sequential(
        _conv(3, 24, 2), _conv(24, 24), _conv(24, 48, 2), _conv(48, 48), _conv(48, 96, 2), _conv(96, 96),
        nn.Flatten(), nn.Linear(96 * 16, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU(), nn.Linear(96, CLASSES),
    )  # fmt: skip


def start_from(network: nn.Module, saved: Path, pictures: Array) -> None:
    """Gives the network each layer of a saved one that fits it. Their batch norms were folded in."""
    stored, hooks = graphs.layers(saved), []

    def taken(layer: nn.Module) -> tuple[Array, Array] | None:
        fits = (at for at, (weights, _) in enumerate(stored) if weights.shape == layer.weight.shape)
        return None if (at := next(fits, None)) is None else stored.pop(at)

    blocks = [m for m in network.modules() if isinstance(m, nn.Sequential) and len(m) == 3]
    norms = {conv: norm for conv, norm, _ in blocks if isinstance(norm, nn.BatchNorm2d)}
    kinds = (nn.Conv2d, nn.ConvTranspose2d, nn.Linear, nn.BatchNorm1d)
    for layer in (m for m in network.modules() if isinstance(m, kinds)):
        if not (found := taken(layer)):
            continue
        weights, bias = found
        if layer not in norms:
            layer.weight.data = torch.tensor(weights)
            if layer.bias is not None:
                layer.bias.data = torch.tensor(bias)
            continue
        # Rescaled to the size that the optimiser's steps suit; the norm undoes that.
        scale = torch.tensor(weights).flatten(1).norm(dim=1).clamp(min=1e-4) / 1.5
        layer.weight.data = torch.tensor(weights) / scale[:, None, None, None]

        def match(
            norm: nn.Module, given: tuple[Tensor], scale: Tensor = scale, bias: Array = bias
        ) -> None:
            norm.running_mean, norm.running_var = given[0].mean((0, 2, 3)), given[0].var((0, 2, 3))
            norm.weight.data = given[0].std(dim=(0, 2, 3)) * scale
            norm.bias.data = given[0].mean(dim=(0, 2, 3)) * scale + torch.tensor(bias)

        hooks.append(norms[layer].register_forward_pre_hook(match))
    with torch.no_grad():
        network(torch.from_numpy(pictures).permute(0, 3, 1, 2))
    for hook in hooks:
        hook.remove()


TRUNK_SHAPE = (48, 12, 12)
"""What the close look's residual block gives."""


class Mishaps(nn.Module):  # type: ignore[misc]
    """From the close look's trunk: is the die on top of another, and is it tipped well over.

    In training it also maps the other dice in view, which teaches far more than a yes or no.
    """

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(48, 64, 2), _Residual(64))
        self.maps = nn.Conv2d(64, 2, 3, 1, 1)
        self.answers = nn.Sequential(
            _conv(64, 64, 2), nn.Flatten(), nn.Linear(64 * 9, 48), nn.ReLU(), nn.Linear(48, 2)
        )

    def forward(self, features: Tensor) -> Tensor:
        features = self.body(features)
        answers: Tensor = self.answers(features)
        return torch.cat([answers, self.maps(features).flatten(1)], 1) if self.training else answers


class Stacks(nn.Module):  # type: ignore[misc]
    """Whether a die lies on another, from the pixels: the close look's trunk has learnt to ignore
    what is around a die. In training it also outlines this die, those beneath, and the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 2), _conv(24, 24), _conv(24, 40, 2), _Residual(40),
            _conv(40, 64, 2), _Residual(64),
        )  # fmt: skip
        self.maps = nn.Sequential(nn.Conv2d(64, 3 * 4, 1), nn.PixelShuffle(2), nn.Flatten())
        self.answer = nn.Sequential(
            _conv(64, 48, 2), nn.Flatten(), nn.Linear(48 * 16, 32), nn.ReLU(), nn.Linear(32, 1)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        features = self.body(pictures)
        answer: Tensor = self.answer(features)
        return torch.cat([answer, self.maps(features)], 1) if self.training else answer


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    """The target's channels: is a die, whether that counts, x, y, size, kind."""
    output, target = output.permute(0, 2, 3, 1), target.permute(0, 2, 3, 1)
    is_die = target[..., 0] > 0
    found = functional.binary_cross_entropy_with_logits(
        output[..., 0] - 3, target[..., 0], target[..., 1]
    )
    output, target = output[is_die], target[is_die]
    placed = functional.smooth_l1_loss(output[:, 1:4], target[:, 2:5], beta=0.05)
    return (
        14 * found + 3 * placed + 0.4 * functional.cross_entropy(output[:, 4:], target[:, 5].long())
    )


def close_look_loss(output: Tensor, target: Tensor) -> Tensor:
    """The target's columns: face (0 for no die), obstructed, x, y, size, lean x and y."""
    face, obstructed = target[:, 0].long(), target[:, 1]
    is_die = face > 0
    scores = output[:, :7].log_softmax(dim=1)
    # An obstructed die must be noticed, but its face need not be guessed.
    named = functional.nll_loss(scores, face, reduction="none") * (1 - 0.7 * obstructed)
    noticed = -scores[:, 1:].logsumexp(dim=1) * 0.7 * obstructed
    flagged = functional.binary_cross_entropy_with_logits(output[is_die, 7], obstructed[is_die])
    placed = functional.smooth_l1_loss(output[is_die, 8:], target[is_die, 2:], beta=0.05)
    return (named + noticed).mean() + 0.5 * flagged + 2 * placed


def kinds_loss(output: Tensor, target: Tensor) -> Tensor:
    """The target's columns: kind, obstructed, x, y, size, lean x and y, the maps' weight, the maps."""
    kind, obstructed, count = target[:, 0].long(), target[:, 1], len(Kind)
    is_die = kind != Kind.NO_DIE
    scores = output[:, :count].log_softmax(dim=1)
    named = functional.nll_loss(scores, kind, reduction="none") * (1 - 0.7 * obstructed)
    noticed = -scores[:, 1:].logsumexp(dim=1) * 0.7 * obstructed
    flagged = functional.binary_cross_entropy_with_logits(output[is_die, count], obstructed[is_die])
    placed = functional.smooth_l1_loss(
        output[is_die, count + 1 : ANSWERS], target[is_die, 2:7], beta=0.05
    )
    maps = output[:, ANSWERS:].unflatten(1, (2, -1)).log_softmax(dim=2)
    top, every = -(maps * target[:, 8:].unflatten(1, (2, -1))).sum(dim=2).T
    return (
        (named + noticed + 0.8 * top * target[:, 7] + 0.5 * every).mean()
        + 0.3 * flagged
        + 3 * placed
    )


def numerals_loss(output: Tensor, target: Tensor) -> Tensor:
    return functional.cross_entropy(output, target[:, 0].long())


def mishaps_loss(output: Tensor, target: Tensor) -> Tensor:
    """The target's columns: is a die, stacked, steep, then the cells of both maps."""
    losses = functional.binary_cross_entropy_with_logits(output, target[:, 1:], reduction="none")
    of_dice = losses[:, 0] + 6 * losses[:, 2:].mean(dim=1)
    return (of_dice * target[:, 0] + 0.6 * losses[:, 1]).mean()


def stacks_loss(output: Tensor, target: Tensor) -> Tensor:
    """The target's columns: stacked, then the cells of the three maps."""
    losses = functional.binary_cross_entropy_with_logits(output, target, reduction="none")
    return losses[:, 0].mean() + 8 * losses[:, 1:].mean()


def save(network: nn.Module, shape: tuple[int, int, int], path: Path) -> None:
    axes = {0: "count", 2: "rows", 3: "columns"} if path.stem.endswith("finder") else {0: "count"}
    with warnings.catch_warnings(action="ignore"):  # the newer exporter writes an opset too new
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(1, *shape),),
            str(path),
            input_names=["picture"],
            dynamic_axes={"picture": axes},
            opset_version=13,
            dynamo=False,
        )
