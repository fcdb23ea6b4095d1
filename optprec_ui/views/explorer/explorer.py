"""The explorer as a plain object: operations go in, and a view comes out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from optprec_core.explain.quiz import STREAK, streak
from optprec_core.explain.run import Run
from optprec_ui.limits import MAX_STAGES
from optprec_ui.scene.links import from_link
from optprec_ui.scene.model import Pin, Scene, gallery_scene
from optprec_ui.scene.runs import as_stopped, fit_job, fit_work
from optprec_ui.scene.storage import from_json
from optprec_ui.scene.versions import Origin, work_in
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session import contract
from optprec_ui.session.operations import Operation
from optprec_ui.session.work import Call, Job, Jobs, call

from ..challenges.catalogue import after, opening_scene, with_next_sample
from ..challenges.judging import judge, state_of
from .choices import Choices, search_choices
from .controls import Controls
from .film import make_film
from .inspector.points import point_table
from .inspector.state import POINTS, Inspector
from .inspector.subject import Subject
from .other_model import OtherModel
from .overlays import overlays_on
from .pinning import pinned_model
from .tools import tool_state
from .why import shows_why, why_of

T = TypeVar("T")

_SHAPES = {
    name: shape for shape in get_args(Operation) for name in get_args(get_type_hints(shape)["type"])
}


class _NotReadyError(Exception):
    """The view needs the job in `args`, which is still running."""


@dataclass(frozen=True)
class View:
    """All that a host draws. The film is made when it is first asked for.

    Attributes
    ----------
    scene : Scene
    run : Run or None
    filming : Call
        Makes the film. While two are equal, a host need not send the film again.
    live : Live
        The stage, the controls, and all else that may change while the film does not.
    """

    scene: Scene
    run: Run | None
    filming: Call[contract.Film]
    live: contract.Live

    @property
    def film(self) -> contract.Film:
        """The figures, numbers and words of every stage."""
        return self.filming.value

    @property
    def film_with_why(self) -> contract.Film:
        """The film for a player that has no Python to ask when the user presses Why?."""
        if self.run is None or self.scene.challenge or "why" in self.film:
            return self.film
        return {**self.film, "why": why_of(self.scene, self.run)}

    @property
    def whole_film(self) -> contract.Film:
        """The same with the table's features, for an exported player.

        A file for slides must not give away columns of a user's own that no plot shows.
        """
        film: contract.Film = {**self.film_with_why, "points": point_table(self.scene, self.run)}
        if self.scene.has_own_data and not self.scene.points.planar:
            del film["points"]
        return film


class Explorer:
    """One user's scene, its history and its fits. Several threads may use it at once.

    A given `run` is shown in place of a fit, whenever the scene has the points and settings that
    it was given with.

    Examples
    --------
    >>> explorer = Explorer()
    >>> explorer.apply([{"type": "set", "name": "example", "value": "stray"}])
    >>> len(explorer.view().film["frames"])
    2
    """

    def __init__(
        self, scene: Scene | None = None, run: Run | None = None, origin: Origin | None = None
    ) -> None:
        self.workspace = Workspace(scene or gallery_scene(), origin)
        self._given = Job.done(fit_work(self.workspace.scene), run) if run else None
        self.jobs = Jobs()
        self.controls = Controls(self.workspace, self.jobs)
        self._download: contract.Download | None = None
        self._map_open = False
        self.why: tuple[contract.WhyTab, int] = "line", 0
        self.inspector = Inspector()
        self._needed: list[Job[Any]] = []
        self._solution: Scene | None = None

    def apply(self, operations: Iterable[Mapping[str, Any]]) -> None:
        """Carry out operations of the shapes in `operations.Operation`, or raise a ValueError."""
        with self.workspace.lock:
            for operation in operations:
                if (shape := _SHAPES.get(operation.get("type"))) is None:
                    raise ValueError(f"{operation!r} has no known type: use one of {[*_SHAPES]}.")
                self._apply(msgspec.convert(operation, shape))

    def view(self, follow: Callable[[Job[Any]], None] = Job.complete) -> View:
        """Return what to draw, once the work that it needs is finished or stopped.

        `follow` waits for a job, and may show its progress meanwhile. It may also raise, as
        Streamlit does to end a script: the next call then goes on from where the work was.
        """
        while True:
            try:
                with self.workspace.lock:
                    self._needed = []
                    return self._view()
            except _NotReadyError as waiting:
                (job,) = waiting.args
            follow(job)

    def begin(self, scene: Scene, origin: Origin | None = None) -> None:
        """Open a scene. Undo leads neither into a challenge nor out of one."""
        space = self.workspace
        with space.lock:
            another = scene.challenge != space.scene.challenge
            space.load(scene, origin)
            self._map_open = False
            if another:
                space.past.clear()

    def is_solution(self, scene: Scene) -> bool:
        """Whether this is the attempt that was last found to meet its challenge's goal."""
        solution = self._solution
        return bool(
            solution
            and solution.challenge == scene.challenge
            and work_in(solution) == work_in(scene)
        )

    def scene_to_save(self) -> Scene:
        """The scene as it should open again: a fit that is stopped now stays stopped there."""
        return as_stopped(self.jobs, self.workspace.scene)

    def _apply(self, operation: Mapping[str, Any]) -> None:
        match operation:
            case {"type": "set", "name": name}:
                self.controls.set(name, operation.get("value"))
            case {"type": "picture", "format": kind}:
                request = self._download["request"] + 1 if self._download else 1
                self._download = {"format": kind, "request": request}
            case {"type": "inspect" | "use" | "light" | "check"}:
                self.inspector.apply(operation)
            case {"type": "whyTab", "tab": tab, "turn": turn}:
                self.why = tab, turn
            case {"type": "map", "open": is_open}:
                self._map_open = is_open
            case {"type": "restore"}:
                try:
                    self.begin(*scene_in(operation))
                except ValueError as error:
                    self.workspace.notice = str(error)
            case {"type": "restart" | "nextChallenge" as kind} if self.workspace.scene.challenge:
                self._go_on(again=kind == "restart")
            case {"type": "stop"}:
                for job in self._needed:
                    job.stop()
            case {"type": "resume"}:
                self.workspace.view(stop_after=None)
                for job in self._needed:
                    job.resume()
            case _:
                self.workspace.receive([operation])

    def _go_on(self, again: bool) -> None:
        scene = self.workspace.scene
        assert scene.challenge
        # Five in a row never shows a sample twice, since its answer has been given.
        if scene.challenge.goal == "predict_five" and (again or streak(scene.guesses) < STREAK):
            self.begin(
                with_next_sample(replace(scene, guess=None) if again else scene),
                self.workspace.origin,
            )
            self.workspace.past.clear()
        elif again:
            # Unlike a challenge that is opened, this is not to give way to a kept attempt.
            self.begin(start := opening_scene(scene.challenge), Origin(start, "attempt"))
        elif following := after(scene.challenge):
            self.begin(opening_scene(following))

    def _view(self) -> View:
        space = self.workspace
        if search := self.controls.under_way():
            self._result(search)
        run, hint = None, space.scene.points.lacking
        if not hint:
            run = self._result(fit := self._fit(space.scene))
            hint = (
                None if run else str(fit.problem or "The fit was stopped before its first stage.")
            )
        if run or not self._stopped():
            space.drop_impossible_removals(run)
        scene, greedy = space.scene, None
        if run and scene.forced:
            greedy = self._result(self._fit(replace(scene, forced=(), stop_after=None)))

        challenge = self._challenge(scene, run)
        if challenge and challenge["solved"]:
            self._solution = scene
        asking = bool(run and challenge and challenge["click"] == "guess")
        if asking and scene.challenge:
            until_the_question = replace(scene, stop_after=scene.challenge.start.stage + 1)
            run = self._result(self._fit(until_the_question))
        # The search would give a challenge's answer away.
        may_search = not challenge or (challenge["solved"] and challenge["click"] == "force")
        mapped = self._map_open and may_search
        choices = self._choices(scene, run) if run and may_search and (mapped or greedy) else None
        prepared = tuple(self._prepared(scene)) if run else ()

        other = next((each for _, each in prepared if isinstance(each, OtherModel)), None)
        inspected = self.inspector.described(Subject(space, self.jobs, self._result, run, other))
        listed = inspected["tab"] == POINTS
        # One film serves every stage, both sides, and a projector.
        filmed = replace(scene, stage=0, presentation=False, judge_held_out=False)
        return View(
            scene=scene,
            run=run,
            filming=call(
                make_film,
                filmed,
                run,
                greedy,
                space.probe,
                hint,
                prepared,
                choices,
                mapped,
                asking,
                listed,
            ),
            live={
                "stage": scene.stage,
                "heldOut": scene.judge_held_out,
                "cue": space.cue,
                "dataset": space.dataset,
                "stopped": self._stopped() or scene.stop_after is not None,
                "mapOpen": mapped,
                "why": shows_why(scene),
                "challenge": challenge,
                "controls": self.controls.described(inspecting=bool(inspected["tab"])),
                "presentation": scene.presentation,
                "tools": tool_state(space),
                "download": self._download,
                "inspector": inspected,
            },
        )

    def _fit(self, scene: Scene | Pin) -> Job[Run]:
        given = self._given
        return given if given and given.work == fit_work(scene) else fit_job(self.jobs, scene)

    def _prepared(self, scene: Scene) -> Iterator[tuple[str, Any]]:
        if scene.pinned and (pinned := self._result(self._fit(scene.pinned))):
            yield "pin", self._result(self.jobs.start(call(pinned_model, scene.points, pinned)))
        for name, overlay in overlays_on(scene).items():
            if overlay.prepare and not (self.workspace.dragging and overlay.waits_for_drag):
                yield name, self._result(self.jobs.start(call(overlay.work, scene.points)))

    def _challenge(self, scene: Scene, run: Run | None) -> contract.ChallengeState | None:
        judging = None
        if scene.challenge and run and not run.interrupted and not scene.breach:
            self._result(
                judging := self.jobs.start(call(judge, scene.challenge, run, scene.guesses))
            )
        return state_of(scene, judging)

    def _choices(self, scene: Scene, run: Run) -> Choices | str:
        """The search for the best order, or why there is none."""
        if run.guaranteed is None:
            return "An average guarantees nothing, so the best order is sought only for a cascade."
        if self.workspace.dragging:
            return "The best order is sought once you let go."
        job = self.jobs.start(call(search_choices, scene.points, run), keep=2)
        return self._result(job) or str(job.problem or "The search for the best order was stopped.")

    def _result(self, job: Job[T]) -> T | None:
        self._needed.append(job)
        if job.running:
            raise _NotReadyError(job)
        return job.result

    def _stopped(self) -> bool:
        return any(job.state == "stopped" for job in self._needed)


def scene_in(restore: Mapping[str, Any]) -> tuple[Scene, Origin]:
    """Read a `operations.Restore`, or raise a ValueError that says what is wrong with its scene."""
    scene = from_link(restore["link"]) if "link" in restore else from_json(restore["scene"])
    scene = replace(scene, stage=min(max(restore.get("stage", scene.stage), 0), MAX_STAGES - 1))
    return scene, Origin(scene, restore.get("kind", "opened"), restore.get("lineage", ""))
