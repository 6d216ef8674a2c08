"""The loss curve of a training run."""

from collections.abc import Sequence

from gradecore.charts.spec import Axis, Chart, Series


def loss_chart(losses: Sequence[float]) -> Chart:
    line = Series("line", range(1, len(losses) + 1), losses)
    error = Axis("Error", (0, 1.1 * max(losses) or 1))  # from zero, so that noise does not look like learning
    return Chart("Training error (level once there is no more to learn)", [line], Axis("Training so far"), error)
