"""The loss curve of a training run."""

from collections.abc import Sequence

from gradecore.charts.spec import Axis, Chart, Series


def loss_chart(losses: Sequence[float]) -> Chart:
    line = Series("line", range(1, len(losses) + 1), losses)
    return Chart("Training error (it should fall, then level off)", [line], Axis("Training so far"), Axis("Loss"))
