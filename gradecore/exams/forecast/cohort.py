"""The graph network as a correction to a weighted mean: trained across the cohort, then fine-tuned on each student.

A graph sums up a student's marks to one exam, and its target is their real standing at the next. Interpolated days
would not do here: each already contains part of the exam that follows it.
"""

import numpy as np
import torch
from torch import Tensor

from gradecore.exams.forecast.choosing import Contest
from gradecore.exams.forecast.fitted_means import centred, fitted_means
from gradecore.exams.forecast.past import Forecaster, Guess, Past
from gradecore.exams.network.graphs import Graphs, Wiring
from gradecore.exams.network.model import Weights, apply_network, decode, initial_weights, process, squared_error
from gradecore.exams.network.training import Trainer, chunk_size, in_chunks
from gradecore.phrases import counted
from gradecore.progress import Progress, part

CLIP = 0.8  # a freak result should not drag the typical forecast
SEEDS = 2  # networks trained side by side, whose forecasts are averaged
BATCH, RATE, PASSES, FEWEST_STEPS, MOST_STEPS = 64, 0.01, 4, 20, 100
RECENCY = 0.7  # how often an exam is drawn, against the one after it
TRUSTED_MARKS = 3000  # with this many marks to learn from, half of the network's correction is used
TUNING_STEPS, TUNING_RATE, TUNING_EXAMS = (1, 3, 6), 0.002, 8


class Examples:
    """Every student's history as tensors of (student, exam, feature, subject)."""

    def __init__(self, past: Past, device: torch.device) -> None:
        standings = past.standings
        taken = standings.sat.cumsum(1) > 0
        features, self.means = fitted_means(past)
        misses = centred(np.where(taken[:, :-1], standings.z[:, 1:] - self.means[:, :-1], np.nan))
        misses = np.concatenate([misses.clip(-CLIP, CLIP), np.full_like(self.means[:, :1], np.nan)], 1)
        features = [self.means, *features, 1 / (1 + past.evidence[1])]

        def tensor(*arrays: np.ndarray) -> Tensor:
            return torch.from_numpy(np.stack(arrays, 2, dtype=np.float32)).to(device)

        self.scored = ~np.isnan(misses)
        self.parts = tensor(*features), tensor(taken), tensor(np.nan_to_num(misses)), tensor(self.scored)
        self.wiring = Wiring.complete(len(standings.subjects), device)
        self.identity = torch.eye(len(standings.subjects), device=device)[None, :, None]
        self.inputs = len(features) + len(standings.subjects)

    def batch(self, students: Tensor, exams: Tensor) -> tuple[Graphs, Graphs, Tensor, Tensor]:
        """For (network, graph) places: the graphs, which parts are present, the misses, and which of them are real."""
        features, taken, misses, scored = (tensor[students, exams].transpose(1, 2) for tensor in self.parts)
        nodes = torch.cat([features, self.identity.expand(len(features), -1, features.shape[2], -1)], 1)
        return self.wiring.differences(nodes, taken), self.wiring.presence(taken), misses, scored


class CohortNetwork(Forecaster):
    def __init__(self, device: torch.device, seed: int) -> None:
        self.device, self.seed = device, seed
        self.contest = Contest(len(TUNING_STEPS), usual=0)
        self.trained: dict[str, dict[str, np.ndarray]] = {}

    def predict(self, past: Past, progress: Progress) -> Guess:
        examples = Examples(past, self.device)
        shared = self._train_cohort(examples, part(progress, 0, 0.85))
        count, exams, subjects = examples.scored.shape
        kept = min(exams, TUNING_EXAMS + 1)
        size = chunk_size(SEEDS * kept * subjects * 2, self.device)
        chosen = TUNING_STEPS[int(self.contest.errors.argmin())]
        self.trained = {"": {name: tensor.cpu().numpy() for name, tensor in shared.items()}}

        def untuned(chunk: slice) -> np.ndarray:
            state, *_ = self._states(shared, examples, np.arange(count)[chunk], 1)
            return _mean_of_seeds(decode(_node_decoders(shared, len(state) // SEEDS), "nodes", state))

        def tune(chunk: slice) -> None:
            progress(0.85 + 0.15 * chunk.start / len(past.asked), "Fine-tuning each student's network")
            students = past.asked[chunk]
            state, misses, scored = self._states(shared, examples, students, kept)
            own = _node_decoders(shared, len(students))
            trainer = Trainer(
                own, lambda _: squared_error([decode(own, "nodes", state)], [misses], [scored]), TUNING_RATE
            )
            for done in trainer.steps(TUNING_STEPS[-1], replay=False):
                if done in TUNING_STEPS:
                    corrections[TUNING_STEPS.index(done), students] = _mean_of_seeds(
                        decode(own, "nodes", state[:, :, -1:])
                    )
                if done == chosen:
                    arrays = {
                        name: tensor.detach().unflatten(0, (SEEDS, -1)).cpu().numpy().copy()
                        for name, tensor in own.items()
                    }
                    for place, student in enumerate(past.standings.students[students]):
                        self.trained[student] = {name: array[:, place] for name, array in arrays.items()}

        corrections = np.zeros((len(TUNING_STEPS), count, subjects))
        if len(past.asked) < count:  # the others are needed too, since a percentile is a place among them
            corrections[:] = np.concatenate(in_chunks(count, size, untuned))
        in_chunks(len(past.asked), size, tune)
        trust = examples.scored.sum() / (examples.scored.sum() + TRUSTED_MARKS)
        guesses = [Guess(examples.means[:, -1] + trust * c, past.usual_spread).among_sitters(past) for c in corrections]
        self.contest.pick([guess.mean for guess in guesses])
        return guesses[self.contest.winner]

    def observe(self, z: np.ndarray) -> None:
        self.contest.observe(z)

    def made_of(self) -> str:
        tuning = counted(TUNING_STEPS[self.contest.winner], "step")
        return f"Each student's graph network, trained on everyone and then fine-tuned on that student for {tuning}."

    def weights(self) -> dict[str, dict[str, np.ndarray]]:
        return self.trained

    def _train_cohort(self, examples: Examples, progress: Progress) -> Weights:
        seeds = [(self.seed, n) for n in range(SEEDS)]
        weights = {name: t.to(self.device) for name, t in initial_weights(seeds, examples.inputs, 1).items()}
        places = np.argwhere(examples.scored.any(2))
        if not len(places):
            return weights
        steps = int(np.clip(PASSES * len(places) / BATCH, FEWEST_STEPS, MOST_STEPS))
        papers = examples.scored.any(0).sum(1) / examples.scored.shape[2]
        chance = (RECENCY ** papers[::-1].cumsum()[::-1])[places[:, 1]]
        drawn = np.random.default_rng(self.seed).choice(places, (steps, SEEDS, BATCH), p=chance / chance.sum())
        batches, wiring = torch.from_numpy(drawn).to(self.device), examples.wiring

        def loss(step: Tensor) -> Tensor:
            graphs, present, misses, scored = examples.batch(*batches.index_select(0, step)[0].unbind(-1))
            predicted = apply_network(weights, wiring, graphs, present)
            return squared_error(predicted, wiring.differences(misses, scored), wiring.presence(scored))

        # Averaging the weights over the second half of training smooths out the noise of the last few batches.
        average = {name: torch.zeros_like(tensor) for name, tensor in weights.items()}
        for done in Trainer(weights, loss, RATE).steps(steps, progress, "Training the network on everyone"):
            if done > steps // 2:
                for name, tensor in weights.items():
                    average[name].lerp_(tensor.detach(), 1 / (done - steps // 2))
        return average

    @torch.no_grad()
    def _states(self, shared: Weights, examples: Examples, students: np.ndarray, exams: int) -> list[Tensor]:
        """The core's node states, the misses and their mask at the last `exams`: (seed × student, ·, exam, subject)."""
        total = examples.scored.shape[1]
        grid = torch.cartesian_prod(torch.from_numpy(students), torch.arange(total - exams, total)).to(self.device)

        def run(chunk: slice) -> list[Tensor]:
            graphs, present, misses, scored = examples.batch(*grid[chunk].expand(SEEDS, -1, -1).unbind(-1))
            return [process(shared, examples.wiring, graphs, present).nodes, misses, scored]

        pieces = in_chunks(len(grid), chunk_size(SEEDS * examples.scored.shape[2] ** 2, self.device), run)
        return [
            torch.cat(p, 2).unflatten(2, (-1, exams)).transpose(1, 2).flatten(0, 1) for p in zip(*pieces, strict=True)
        ]


def _node_decoders(shared: Weights, students: int) -> dict[str, Tensor]:
    """Each student's own copy of the layers that are fine-tuned. A handful of exams cannot support more."""
    return {n: t.detach().repeat_interleave(students, 0) for n, t in shared.items() if n.startswith("decoder.nodes")}


def _mean_of_seeds(decoded: Tensor) -> np.ndarray:
    return decoded.detach().unflatten(0, (SEEDS, -1)).mean(0)[:, 0, 0].cpu().numpy()
