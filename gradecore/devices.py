"""Choosing where networks train."""

import shutil

import torch

from gradecore.errors import InputError


def choose_device(name: str = "auto") -> torch.device:
    """Return the named device, or for `auto` the fastest there is. Refuse one that is absent."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, found in present.items() if found)
    if not present.get(name):
        raise InputError(f"This computer cannot train on '{name}'. {idle_card_advice() or 'Use --device auto or cpu.'}")
    return torch.device(name)


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return f"the graphics card ({torch.cuda.get_device_name(device)})"
    return "the Apple graphics processor" if device.type == "mps" else "the processor (CPU)"


def idle_card_advice() -> str:
    """Say how to put an NVIDIA card to work when this build of torch cannot; otherwise nothing."""
    if torch.version.cuda is None and shutil.which("nvidia-smi"):
        return (
            "This computer has an NVIDIA card, but the installed PyTorch is a CPU-only build. To use the card, run "
            "'python -m pip uninstall torch' in Gradecore's environment, then the CUDA install command that "
            "pytorch.org/get-started gives for your system."
        )
    return ""
