"""Writing a network as an ONNX file and its card."""

from __future__ import annotations

import io
import warnings

import torch

from naval_env.game import Game

OPSET = 18


def to_onnx(network: torch.nn.Module, game: Game) -> bytes:
    model = io.BytesIO()
    rows = {0: "batch"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            (torch.zeros(2, game.observation_size),),
            model,  # type: ignore[arg-type]
            input_names=["observation"],
            output_names=["logits", "value"],
            dynamic_axes={"observation": rows, "logits": rows, "value": rows},
            opset_version=OPSET,
            dynamo=False,
        )
    return model.getvalue()
