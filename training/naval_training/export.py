"""A network as an ONNX file, and back again."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import onnx
import torch

from naval_env.errors import NavalError
from naval_env.game import Game
from naval_training.network import Network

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
            do_constant_folding=False,  # Keeps the names that `from_onnx` finds the weights by.
        )
    return model.getvalue()


def from_onnx(path: Path) -> Network:
    """The battle network in a checkpoint that is known to load."""
    graph, network = onnx.load_from_string(path.read_bytes()).graph, Network()
    weights = {
        stored.name: torch.tensor(onnx.numpy_helper.to_array(stored))
        for stored in graph.initializer
        if not onnx.external_data_helper.uses_external_data(stored)
    }
    for node in graph.node:  # Weights that happen to be equal are stored once.
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    try:
        network.load_state_dict(weights)
    except RuntimeError:
        raise NavalError(f"{path}: this is not a battle network that the league trained.") from None
    return network
