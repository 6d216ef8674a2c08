import pytest
import torch

from gradecore.devices import choose_device, idle_card_advice
from gradecore.errors import InputError


def test_an_nvidia_card_with_a_cpu_build_gets_the_remedy(monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", None)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr("shutil.which", lambda name: None)
    assert idle_card_advice() == ""
    monkeypatch.setattr("shutil.which", lambda name: name)
    with pytest.raises(InputError, match="CPU-only build"):
        choose_device("cuda")
