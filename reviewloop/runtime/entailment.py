"""An entailment model on this machine. A process loads it once, and its threads take turns."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reviewloop.engine.errors import CheckError

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_MOST_TOKENS = 512
_AT_ONCE = 8
_SUPPORT = ("entailment", "supported", "consistent")

_turn = threading.Lock()


def model_name() -> str:
    return os.environ.get("REVIEWLOOP_CLAIMS_MODEL") or DEFAULT_MODEL


def why_uninstalled() -> str | None:
    if find_spec("torch") and find_spec("transformers"):
        return None
    return '`by: local` needs the "local" extra of reviewloop, which is not installed'


def is_fetched() -> bool:
    from huggingface_hub import try_to_load_from_cache

    name = model_name()
    if Path(name).is_dir() or name.count("/") > 1 or name.startswith((".", "/")):
        return Path(name, "config.json").exists()
    weights = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin")
    return any(isinstance(try_to_load_from_cache(name, file), str) for file in weights)


def entailments(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each premise and claim, how likely the one is to entail the other. Raises CheckError."""
    with _turn:
        tokenizer, model, label = _loaded(model_name())
        import torch

        likelihoods: dict[tuple[str, str], float] = {}
        by_length = sorted(pairs, key=lambda pair: sum(map(len, pair)))  # a batch is padded to its longest
        for start in range(0, len(pairs), _AT_ONCE):
            batch = by_length[start : start + _AT_ONCE]
            premises, claims = map(list, zip(*batch, strict=True))
            # The premises are searched out to fit. Only a claim of hundreds of words makes one give way.
            tokens = tokenizer(
                premises,
                claims,
                padding=True,
                truncation="only_first",
                max_length=_MOST_TOKENS,
                return_tensors="pt",
            )
            with torch.inference_mode():
                scores = model(**tokens).logits.float().softmax(-1)[:, label].tolist()
            likelihoods.update(zip(batch, scores, strict=True))
        return [likelihoods[pair] for pair in pairs]


@cache
def _loaded(name: str) -> tuple[Any, Any, int]:
    """The hub's library shows a progress bar while it fetches. After that, nothing needs the network."""
    if why := why_uninstalled():
        raise CheckError(why)
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    is_quick_at_half = any(has for what, has in torch.cpu.get_capabilities().items() if "bf16" in what)
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=is_fetched())
        model = AutoModelForSequenceClassification.from_pretrained(
            name, local_files_only=is_fetched(), dtype=torch.bfloat16 if is_quick_at_half else torch.float32
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise CheckError(
            f'the model "{name}" cannot be loaded; see REVIEWLOOP_CLAIMS_MODEL: {cause}'
        ) from None
    labels = {str(label).lower(): index for index, label in model.config.id2label.items()}
    # Models that are trained to check facts often name neither of their two labels.
    if (label := next((labels[one] for one in _SUPPORT if one in labels), None)) is None and len(labels) != 2:
        raise CheckError(f'the model "{name}" has no label "entailment"')
    return tokenizer, model.eval(), 1 if label is None else label
