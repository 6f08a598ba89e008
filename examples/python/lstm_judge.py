# SPDX-License-Identifier: GPL-2.0-or-later
"""A PyTorch LSTM follows each sensor from round to round, beside the built-in forest.

It also runs as the model python:lstm_judge:LstmJudge, from this folder.
"""

from typing import Any

import numpy as np
import pandas as pd
import torch
import wsn_ids
from numpy.typing import NDArray


class LstmJudge:
    def __init__(self, hidden: int = 32, epochs: int = 150) -> None:
        self.hidden = hidden
        self.epochs = epochs

    def inputs(self, table: pd.DataFrame, edges: pd.DataFrame) -> NDArray[Any]:
        """Each row's features, and the number of members that name its node as their head."""
        sizes = edges.groupby(["run", "round", "head_id"]).size()
        members = sizes.reindex(
            pd.MultiIndex.from_frame(table[["run", "round", "node"]])
        )
        values = np.column_stack([table[self.features], members])
        return np.asarray(np.arcsinh(np.nan_to_num(values)), np.float32)

    def fit(
        self, table: pd.DataFrame, edges: pd.DataFrame, labels: "pd.Series[str]"
    ) -> None:
        self.features = table.attrs["features"]
        x = self.inputs(table, edges)
        self.mean, self.scale = x.mean(0), x.std(0) + 0.1

        # One sequence for each sensor of each run: [sequences][rounds][inputs].
        sensors = table.groupby(["run", "node"])
        place = (sensors.ngroup().to_numpy(), sensors.cumcount().to_numpy())
        shape = (place[0].max() + 1, place[1].max() + 1)
        sequences = np.zeros((*shape, x.shape[1]), np.float32)
        sequences[place] = (x - self.mean) / self.scale
        attacks = torch.tensor((labels != "normal").to_numpy(np.float32))

        self.lstm = torch.nn.LSTM(x.shape[1], self.hidden, batch_first=True)
        self.head = torch.nn.Linear(self.hidden, 1)
        optimiser = torch.optim.Adam(
            [*self.lstm.parameters(), *self.head.parameters()], 0.02
        )
        rows = tuple(map(torch.tensor, place))
        for _ in range(self.epochs):
            logits = self.head(self.lstm(torch.tensor(sequences))[0])[rows].squeeze(1)
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(
                logits, attacks
            ).backward()
            optimiser.step()
        self.state = None

    def assess(self, table: pd.DataFrame, edges: pd.DataFrame) -> Any:
        """The reported view has a row for every sensor in every round, so the state keeps its order."""
        x = torch.tensor((self.inputs(table, edges) - self.mean) / self.scale)
        with torch.no_grad():
            output, self.state = self.lstm(x.unsqueeze(1), self.state)
            return torch.sigmoid(self.head(output)).flatten()


if __name__ == "__main__":
    models = {"lstm": LstmJudge(), "forest": "random-forest"}
    run = wsn_ids.run("demo", model=models, set={"ids.task": "binary"})
    for scores in run.summary["ids"]:
        print(f"{scores['model']}: MCC {scores['mcc']:.3f}")
