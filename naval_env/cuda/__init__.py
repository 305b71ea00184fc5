"""Batches on an NVIDIA GPU. Nothing else in `naval_env` needs torch or CUDA."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from naval_env.errors import NavalError

if TYPE_CHECKING:
    from naval_env.adapters.batch import Batch


def open_batch(device: str, *arguments: Any, **options: Any) -> Batch:
    try:
        from naval_env.cuda.batch import CudaBatch  # type: ignore
        from naval_env.cuda.gpu import Gpu  # type: ignore
    except ModuleNotFoundError as missing:
        advice = "In Naval's folder, run: pip install '.[cuda]'"
        raise NavalError(
            f"a GPU batch needs {missing.name}, from the cuda extra. {advice}"
        ) from None
    return CudaBatch(Gpu(device), *arguments, **options)  # type: ignore
