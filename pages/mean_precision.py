"""An essay to play with: what mean precision is, and why it is hard to optimise."""

import streamlit as st

from optprec_core.essay.sampling import PAIRS
from optprec_ui.app import component, progress, session, shell
from optprec_ui.app.anchor import land_on_anchor
from optprec_ui.app.panels.data import data_controls
from optprec_ui.app.widgets import remarks
from optprec_ui.assets import STATIC
from optprec_ui.essay import directions, opening
from optprec_ui.essay.fixed_figures import fixed_figure
from optprec_ui.essay.subject import survey_scene
from optprec_ui.figures.style import Json
from optprec_ui.scene.model import Scene
from optprec_ui.work import Call, Jobs, call

PARTS = {
    "ranking": "A direction is a ranking",
    "sets": "Every positive gets a mark",
    "landscape": "Why it is hard",
    "repair": "Why the program needs repair",
    "populations": "Rare things are hard to find",
    "ties": "Ties can flatter",
}


def render() -> None:
    explorer = session.explorer()
    space = explorer.workspace
    st.html(STATIC / "essay" / "page.css")
    land_on_anchor()
    if not space.scene.presentation:
        with st.sidebar:
            # One slot, however many controls, so that the links keep their place.
            with st.container():
                data_controls(explorer)
            st.divider()
            links = (f"1. [{title}](#{anchor})" for anchor, title in PARTS.items())
            st.markdown("\n".join(links))

    with st.container(key="essay"):
        st.title("Mean precision", anchor=False)
        st.markdown(opening.on_accuracy())
        st.html(opening.rankings_table())
        st.markdown(
            "**Mean precision** tells them apart. It asks, at each positive: *how much of what I "
            "have read so far was worth reading?* This page follows the paper in which Tax, Loog "
            "and Duin set out to maximise it."
        )
        on_your_data(space.scene, explorer.jobs)
        on_the_program()
        on_populations()
        on_ties()
        st.caption(
            "Equation numbers are those of that paper, *Optimal Mean-Precision "
            "Classifier*. Its authors rank low values first; here high scores come first."
        )


def on_your_data(scene: Scene, jobs: Jobs) -> None:
    seed = st.session_state.get("essay-seed", 0)
    work = call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, seed)
    if (subject := progress.result_of(jobs.start(work), "The search of all directions")) is None:
        return
    survey = subject.survey
    remarks([" ".join(subject.notes)])
    if subject.subsampled:
        another = {"essay-seed": seed + 1}
        st.button("Another subsample", on_click=st.session_state.update, args=(another,))

    part(
        "ranking",
        "Choose a direction **w** and let every point fall straight onto it. Where a point lands "
        "is its score. A threshold **θ** accepts all that score higher. **Precision** is the share "
        "of the accepted that are positive; **recall** is the share of the positives that are "
        "accepted.",
        "Drag the arrow until the circles come first. Then drag θ: can you raise recall without "
        "losing precision?",
    )
    show("ranking", "ranking", call(directions.ranking, survey))

    part(
        "sets",
        "Rather than choose one threshold, stop at *every* positive and note the precision there. "
        "The *i*-th positive, with *k* negatives ahead of it, gets ${i/(i+k)}$ as its mark. The "
        "average of the marks is the **mean precision**. Positives with the same *k* form a set "
        "$S_k$ and share a colour.",
        "Turn w slowly, and watch positives move from set to set. One negative near the top "
        "lowers every mark after it. Point at a set in the sum to find it in the plots.",
    )
    show("sets", "sets", call(directions.sets, survey))

    part(
        "landscape",
        "Turn w a little and nothing changes, until a positive and a negative trade places and the "
        "value jumps. There is no slope to follow, and there are false summits. So the paper "
        "settles for a greedy method: make $S_0$ large, then $S_1$, and so on. In a plane we can "
        "visit every jump and find the optimum (eq. 16) of all directions that tie no points.",
        "Beat the best greedy line by hand. Drag in the upper plot to get close, then in the "
        "magnified one.",
    )
    show("landscape", "landscape", call(directions.landscape, survey))
    remarks([directions.verdict(survey)])


def on_the_program() -> None:
    part(
        "repair",
        "Each greedy stage is a linear program: keep every negative out, and pay a *slack* for "
        "each positive left out with them. **As printed** in the paper, "
        "w = 0 puts everything on the line and "
        "costs nothing. Asking the positives for a **margin** cures that only while their mean "
        "lies outside the negatives' *hull*, a rubber band round them. "
        "Our **anchor** also makes w tell the two classes' "
        "means apart, so it cannot be 0.",
        "Move the positives in, and keep your eye on the diamond. Once it is in the grey hull "
        "the middle line is gone, though some positives are still in the clear.",
    )
    show("flipbook", "repair", call(fixed_figure, "repair"))


def on_populations() -> None:
    part(
        "populations",
        "If the scores of both classes follow known distributions, the average becomes an "
        "integral (eq. 8) over the recall $R$. $F$ is the share of negatives accepted on the way. "
        "The sizes of the classes, $N^+$ and $N^-$, are in it. The area under the ROC curve uses "
        "$R$ and $F$ alone, and cannot see the haystack grow.\n\n$$\n"
        r"\text{mean precision} = \int_0^1 \frac{N^+ R}{N^+ R + N^- F}\,dR"
        "\n$$",
        "Multiply the negatives. The ROC curve stands still while the top of the list fills with "
        "false alarms. Which pair of populations holds out longest?",
    )
    pair = st.segmented_control(
        "Populations",
        list(PAIRS),
        default=next(iter(PAIRS)),
        required=True,
        key="essay-pair",
        persist_state="session",
        label_visibility="collapsed",
    )
    show("flipbook", "imbalance", call(fixed_figure, "imbalance", pair))
    beside(
        "sample",
        "In practice we have only a sample, and the average of part 2 estimates this integral. "
        "What counts is the number of *positives*: with a few dozen, two samples of the very same "
        "populations can disagree widely.",
        "Grow the sample, and see the staircase settle onto the curve.",
    )
    show("flipbook", "convergence", call(fixed_figure, "convergence", pair))


def on_ties() -> None:
    part(
        "ties",
        "A coarse scorer, such as a stage number, gives many objects the same score. No threshold "
        "can part them, so we retrieve them **together**, and each positive gets the precision at "
        "the end of its group. Putting the **positives first** peeks at the labels. The "
        "**trapezoid** draws straight lines through precisions that no threshold gives.",
        "Round the scores down to one level, so that the scorer knows nothing. Which rule calls "
        "it perfect?",
    )
    show("flipbook", "ties", call(fixed_figure, "ties"))


def part(anchor: str, prose: str, suggestion: str) -> None:
    st.header(f"{list(PARTS).index(anchor) + 1}. {PARTS[anchor]}", anchor=anchor)
    beside(anchor, prose, suggestion)


def beside(name: str, prose: str, suggestion: str) -> None:
    """Set an idea beside a thing to try."""
    left, right = st.container(key=f"essay-text-{name}").columns([2, 1], gap="medium")
    left.markdown(prose)
    right.container(key=f"essay-try-{name}").markdown(f"**Try it.** {suggestion}")


def show(view: str, name: str, parcel: Call[Json]) -> None:
    key = f"essay-{name}"
    component.receive(key)
    component.mount(f"essay/{view}", key, parcel, {"name": name})


shell.show(render)
