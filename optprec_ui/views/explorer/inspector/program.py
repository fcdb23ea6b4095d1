"""The numbers behind one stage."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from optprec_core.cascade.certificate import Certificate, certify, remaining_rows
from optprec_core.explain.fates import Alternative, each_alternative
from optprec_core.explain.run import Run
from optprec_ui.notation import counted
from optprec_ui.session.contract import Figure
from optprec_ui.session.work import Progress, Work, step_deadline

_MAX_TERMS = 4


@dataclass(frozen=True)
class StageNumbers:
    """Stage k of a run, as tables."""

    run: Run
    k: int

    @cached_property
    def certificate(self) -> Certificate:
        run, data = self.run, self.run.training
        return certify(run.stages, self.k, run.features(data.X), data.y, run.settings.C)

    def program(self) -> list[tuple[str, str, str]]:
        """The stage's linear program and its solution: lines of a lead, a formula and a remark."""
        run, k = self.run, self.k
        stage, solution = run.stages[k], run.stages[k].solution
        negatives = counted(len(run.training) - run.n_positives - k, "negative")
        lines = [
            ("minimise", "‖w‖₁ + C Σ ξᵢ", f"with C = {_number(run.settings.C)}"),
            ("subject to", "w · zⱼ ≥ θ", f"for {negatives}"),
            ("", "w · zᵢ ≤ θ − 1 + ξᵢ,  ξᵢ ≥ 0", f"for {counted(run.n_positives, 'positive')}"),
        ]
        if solution.anchor is not None:
            lines.append(("", "w · a ≥ 1", f"the anchor, on {stage.centres}"))
            lines.append(("with", f"a = {_vector(solution.anchor)}", ""))
        lines.append(("solved by", f"w = {_vector(solution.w)}", ""))
        return [*lines, ("", f"θ = {_number(solution.theta)}", "")]

    def proof(self) -> list[Figure]:
        """The figures that show the solution to be optimal."""
        certificate = self.certificate
        return [
            {
                "name": "Primal objective",
                "value": f"{certificate.primal_objective:.8g}",
                "help": "‖w‖₁ + C Σ ξ, computed again from the points.",
            },
            {
                "name": "Dual objective",
                "value": f"{certificate.dual_objective:.8g}",
                "help": "The positives' duals and the anchor's, summed. No line can cost less, "
                "so if the two agree this one is optimal.",
            },
            {
                "name": "Worst violation",
                "value": f"{certificate.violation:.1e}",
                "help": "The most by which any primal or dual constraint is broken.",
            },
            {
                "name": "Anchor's dual",
                "value": f"{self.run.stages[self.k].solution.anchor_dual:.4g}",
                "help": "Above 0, the anchor is what holds the line up.",
            },
        ]

    def can_remove(self, point: int) -> bool:
        """Whether this is the id of a training negative that is still in the program."""
        data = self.run.training
        return point in data.row_ids[remaining_rows(self.run.stages, self.k, len(data)) & ~data.y]


def try_alternatives(run: Run, k: int) -> Work[list[Alternative]]:
    """Solve the stage after k once without each of its support negatives."""
    found: list[Alternative] = []
    n = len(run.stages[k].duals)
    yield Progress(0, "Trying each support negative")
    for alternative in each_alternative(run, k, step_deadline):
        found = [*found, alternative]
        yield Progress(len(found) / n, f"Tried {len(found)} of {n} support negatives", found)
    return found


def _number(value: float) -> str:
    return f"{value + 0.0:.4g}".replace("-", "−")


def _vector(values: np.ndarray) -> str:
    more = ", …" if len(values) > _MAX_TERMS else ""
    return f"({', '.join(map(_number, values[:_MAX_TERMS]))}{more})"
