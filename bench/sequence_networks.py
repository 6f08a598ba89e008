# SPDX-License-Identifier: GPL-2.0-or-later
"""Checks the sequence networks against PyTorch on the same weights, and times them beside it."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import torch
from common import Bar, Table, rounded, run_parts, scientific, timed
from peers import Rows, read_wsn_ds, run_ours, speed_bar
from sklearn.preprocessing import QuantileTransformer
from torch import Tensor, nn
from torch.nn import functional

MODELS = ["dcnn-sa", "dcnn", "gru", "cnn-gru", "cnn-transformer"]
HEADS = 4
# The defaults, and the improved form at the paper's size.
DESIGNS = {"": {}, " at the paper's size": {"width": "128", "bins": "none"}}
BATCH_ROWS = 128
SPEEDS = Table(
    "", "Training rows a second", "PyTorch", "Ratio", "One row", "PyTorch", "Ratio"
)
ONE_EPOCH = {"epochs": "1", "epoch_rows": "all", "validation_share": "0"}


class Weights:
    """Deals out our flat array of parameters, in its order, as PyTorch's layers."""

    def __init__(self, flat: Any) -> None:
        self.left = torch.from_numpy(flat)

    def take(self, *shape: int) -> Tensor:
        count = int(np.prod(shape))
        taken, self.left = self.left[:count], self.left[count:]
        return taken.reshape(shape).clone()

    def linear(self, inputs: int, outputs: int) -> nn.Linear:
        layer = nn.Linear(inputs, outputs)
        layer.weight.data = self.take(inputs, outputs).T.contiguous()
        layer.bias.data = self.take(outputs)
        return layer

    def convolution(self, inputs: int, outputs: int) -> nn.Conv1d:
        layer = nn.Conv1d(inputs, outputs, 3, padding=1)
        layer.weight.data = self.take(3, inputs, outputs).permute(2, 1, 0).contiguous()
        layer.bias = nn.Parameter(self.take(outputs))
        return layer

    def norm(self, channels: int) -> nn.LayerNorm:
        layer = nn.LayerNorm(channels)
        layer.weight.data, layer.bias.data = self.take(channels), self.take(channels)
        return layer

    def gru(self, projection: nn.Linear) -> nn.GRU:
        units = projection.out_features // 3
        layer, state = (
            nn.GRU(projection.in_features, units),
            self.linear(units, 3 * units),
        )
        parts = projection.weight, state.weight, projection.bias, state.bias
        layer.load_state_dict(dict(zip(layer.state_dict(), parts, strict=True)))
        return layer


class Peer(nn.Module):
    def __init__(
        self, model: str, form: str, ours: dict[str, Any], inputs: int
    ) -> None:
        super().__init__()
        self.model, self.literal = model, form == "paper"
        weights = Weights(ours["parameters"])
        width, self.bins = int(ours["width"]), int(ours["bins"])
        half, attended, channels = width // 2, HEADS * width // 8, 1
        if self.bins:
            channels = width // 4
            self.rises = nn.Parameter(weights.take(inputs, self.bins, channels))
        if model == "gru":
            projection = weights.linear(channels, 3 * half)
            if not self.literal:
                # A vector for each position is what a one-hot input of the position adds.
                places = weights.take(inputs, 3 * half).T
                projection.weight.data = torch.cat([projection.weight.data, places], 1)
                projection.in_features += inputs
            self.gru = weights.gru(projection)
        else:
            self.convolutions, self.places = nn.ModuleList(), nn.ParameterList()
            for before, maps in (channels, half), (half, width):
                self.convolutions.append(weights.convolution(before, maps))
                if not self.literal:
                    self.places.append(weights.take(inputs, maps).T.contiguous())
        if model == "cnn-gru":
            self.gru = weights.gru(weights.linear(width, 3 * half))
        if model in ("dcnn-sa", "cnn-transformer"):
            self.into_heads = weights.linear(width, 3 * attended)
            self.from_heads = weights.linear(attended, width)
        if model == "cnn-transformer":
            self.first_norm = weights.norm(width)
            self.feed_forward = nn.Sequential(
                weights.linear(width, width), nn.ReLU(), weights.linear(width, width)
            )
            self.second_norm = weights.norm(width)
        self.dense = nn.Sequential(
            weights.linear(half if "gru" in model else width, width),
            nn.ReLU(),
            weights.linear(width, half),
            nn.ReLU(),
            weights.linear(half, 1 if ours["classes"] == 2 else int(ours["classes"])),
        )
        assert len(weights.left) == 0

    def embed(self, rows: Tensor) -> Tensor:
        """From [rows][inputs] to [inputs][rows][channels]."""
        steps = rows.T[:, :, None]
        if not self.bins:
            return steps
        middles = torch.arange(self.bins) - (self.bins - 1) / 2
        return (steps * (self.bins / 12**0.5) - middles).clamp(-0.5, 0.5) @ self.rises

    def attend(self, x: Tensor) -> Tensor:
        parts = self.into_heads(x).unflatten(2, (3, HEADS, -1))
        heads = functional.scaled_dot_product_attention(*parts.permute(2, 0, 3, 1, 4))
        return heads.transpose(1, 2).flatten(2)

    def pool(self, rows: Tensor) -> Any:
        steps = self.embed(rows)
        if self.model == "gru":
            if not self.literal:
                places = torch.eye(len(steps))[:, None].expand(-1, len(rows), -1)
                steps = torch.cat([steps, places], 2)
            return self.gru(steps)[1][0]
        x = steps.permute(1, 2, 0)
        for i, convolution in enumerate(self.convolutions):
            x = convolution(x)
            x = (x if self.literal else x + self.places[i]).relu()
        x = x.mT
        if self.model == "dcnn":
            return x.amax(1)
        if self.model == "cnn-gru":
            return self.gru(x.transpose(0, 1))[1][0]
        if self.model == "dcnn-sa":
            # Like ours, it saves work by projecting after the mean.
            pooled = self.from_heads(self.attend(x).mean(1))
            return pooled if self.literal else pooled + x.amax(1)
        x = self.first_norm(x + self.from_heads(self.attend(x)))
        return self.second_norm(x + self.feed_forward(x)).mean(1)

    def forward(self, rows: Tensor) -> Any:
        return self.dense(self.pool(rows))

    def probabilities(self, rows: Tensor) -> Any:
        logits = self(rows)
        if logits.shape[1] == 1:
            logits = functional.pad(logits, (1, 0))
        return logits.softmax(1)


def peer_inputs(rows: Rows, ours: dict[str, Any]) -> Tensor:
    if "quantiles" not in ours:
        return torch.from_numpy(rows.x)
    ranks = QuantileTransformer()
    ranks.quantiles_ = ours["quantiles"].reshape(rows.x.shape[1], -1).T
    ranks.references_ = np.linspace(0, 1, len(ranks.quantiles_))
    ranked = ranks.transform(rows.x.astype(np.float64))
    return torch.from_numpy(np.sqrt(12) * (ranked - 0.5)).float()


def sample(rows: Rows, training_rows: int, test_rows: int) -> tuple[Rows, Rows]:
    training, rest = rows.split(training_rows)
    return training, rest.first(test_rows)


def paper_shape() -> Rows:
    """Two classes and 30 columns, about as many as SHAP keeps of UNSW-NB15."""
    x, y = read_wsn_ds().without_identifiers().binary()
    return Rows(np.tile(x, 2), y)


def train_ours(
    model: str, design: dict[str, str], training: Rows, test: Rows
) -> tuple[dict[str, Any], Peer]:
    """Our figures after one epoch over all the rows, and a peer with the weights that it left."""
    params, form = ONE_EPOCH | design, design.get("form", "improved")
    ours = run_ours(
        "fit singly predict save", training, test, model=model, params=params
    )
    return ours, Peer(model, form, ours, test.x.shape[1])


def compare_outputs() -> list[Bar]:
    tasks = [sample(task, 2560, 200) for task in (read_wsn_ds(), paper_shape())]
    worst = {}
    for model, form in product(MODELS, ["improved", "paper"]):
        differences = []
        for training, test in tasks:
            ours, peer = train_ours(model, {"form": form}, training, test)
            with torch.inference_mode():
                expected = peer.probabilities(peer_inputs(test, ours)).numpy().ravel()
            differences.append(np.abs(expected - ours["probabilities"]).max())
        worst[f"{model}, {form}"] = np.max(differences)
    release = ".".join(torch.__version__.split(".")[:2])
    most = scientific(np.max(list(worst.values())))
    print(f"\nNo probability differs from PyTorch {release}'s by more than {most}.")
    return [
        Bar(f"{name}, from PyTorch", gap, "under", 1e-4) for name, gap in worst.items()
    ]


def train_peer(peer: Peer, x: Tensor, y: Tensor) -> None:
    optimizer = torch.optim.AdamW(peer.parameters(), fused=True)
    for batch in torch.split(torch.randperm(len(y)), BATCH_ROWS):
        optimizer.zero_grad()
        logits = peer(x[batch])[:, 0]
        loss = functional.binary_cross_entropy_with_logits(logits, y[batch])
        torch.autograd.backward(loss)
        optimizer.step()


def compare_speed(model: str, size: str) -> list[Bar]:
    """Each side takes the best of three turns. Only ours counts its ranking of the inputs."""
    training, test = sample(paper_shape(), 100 * BATCH_ROWS, 2000)

    def turn() -> tuple[float, float, float, float]:
        ours, peer = train_ours(model, DESIGNS[size], training, test)
        x, y = peer_inputs(training, ours), torch.from_numpy(training.y).float()
        fit_s, _ = timed(lambda: train_peer(peer, x, y))
        single = torch.split(peer_inputs(test, ours), 1)
        with torch.inference_mode():
            rows_s, _ = timed(lambda: [peer.probabilities(row) for row in single])
        return ours["fit_s"], fit_s, ours["row_s"], rows_s / len(single)

    def as_rate(seconds: float) -> str:
        return rounded(len(training.y) / seconds)

    def in_microseconds(seconds: float) -> str:
        return f"{seconds * 1e6:.0f} µs"

    our_fit_s, fit_s, our_row_s, row_s = np.min([turn() for _ in range(3)], axis=0)
    what = f"`{model}`{size}"
    fit = speed_bar(
        f"{what}, training", our_fit_s, fit_s, 2.5 if model == "dcnn-sa" else 2
    )
    row = speed_bar(f"{what}, one row", our_row_s, row_s, 4)
    SPEEDS.row(
        what,
        *(as_rate(our_fit_s), as_rate(fit_s), f"{fit.figure:.1f}×"),
        *(in_microseconds(our_row_s), in_microseconds(row_s), f"{row.figure:.1f}×"),
    )
    return [fit, row]


if __name__ == "__main__":
    speeds = {
        model + size: partial(compare_speed, model, size)
        for size, model in product(DESIGNS, MODELS)
    }
    run_parts(__doc__, {"outputs": compare_outputs, **speeds})
