"""The essay's words, in Markdown, and the figure that follows each passage."""

from typing import NamedTuple

TITLE = "Mean precision"
AFTER_THE_RANKINGS = (
    "**Mean precision** tells them apart. It asks, at each positive: *how much of what I have read "
    "so far was worth reading?* This page follows the paper in which Tax, Loog and Duin set out to "
    "maximise it."
)
FOOTNOTE = (
    "Equation numbers are those of that paper, *Optimal Mean-Precision Classifier*. Its authors "
    "rank low values first; here high scores come first."
)


class Passage(NamedTuple):
    """An idea beside a thing to try. One with a `title` starts a part, at the anchor `name`."""

    name: str
    title: str
    idea: str
    suggestion: str
    figure: str


ON_THE_DATA = (
    Passage(
        "ranking",
        "A direction is a ranking",
        "Choose a direction **w** and let every point fall straight onto it. Where a point lands "
        "is its score. A threshold **θ** accepts all that score higher. **Precision** is the share "
        "of the accepted that are positive; **recall** is the share of the positives that are "
        "accepted.",
        "Drag the arrow until the circles come first. Then drag θ: can you raise recall without "
        "losing precision?",
        "ranking",
    ),
    Passage(
        "sets",
        "Every positive gets a mark",
        "Rather than choose one threshold, stop at *every* positive and note the precision there. "
        "The *i*-th positive, with *k* negatives ahead of it, gets ${i/(i+k)}$ as its mark. The "
        "average of the marks is the **mean precision**. Positives with the same *k* form a set "
        "$E_k$ (for *exactly k*) and share a colour. The paper calls it $S_k$. Here that name "
        "means only what stage *k* of the cascade captures, which has *at most k* ahead.",
        "Turn w slowly, and watch positives move from set to set. One negative near the top "
        "lowers every mark after it. Point at a set in the sum to find it in the plots.",
        "sets",
    ),
    Passage(
        "landscape",
        "Why it is hard",
        "Turn w a little and nothing changes, until a positive and a negative trade places and the "
        "value jumps. There is no slope to follow, and there are many lower peaks. So the paper "
        "uses a greedy method: make $E_0$ large, then $E_1$, and so on. In a plane we can "
        "visit every jump and find the optimum (eq. 16) of all directions that tie no points.",
        "Beat the best greedy line by hand. Drag in the upper plot to get close, then in the "
        "magnified one.",
        "landscape",
    ),
)
IN_GENERAL = (
    Passage(
        "repair",
        "Why the program needs repair",
        "Each greedy stage is a linear program: keep every negative out, and pay a *slack* for "
        "each positive left out with them. **As printed** in the paper, "
        "w = 0 puts everything on the line and "
        "costs nothing. Asking the positives for a **margin** cures that only while their mean "
        "lies outside the negatives' *hull*, a rubber band round them. "
        "Our **anchor** also makes w tell the two classes' "
        "means apart, so it cannot be 0.",
        "Move the positives in, and watch the diamond, their mean. Once it is in the grey hull "
        "the middle line is gone, though some positives are still outside it.",
        "repair",
    ),
    Passage(
        "populations",
        "Rare things are hard to find",
        "If the scores of both classes follow known distributions, the average becomes an "
        "integral (eq. 8) over the recall $R$. $F$ is the share of negatives accepted on the way. "
        "The sizes of the classes, $N^+$ and $N^-$, are in it. The area under the ROC curve uses "
        "$R$ and $F$ alone, so more negatives do not change it.\n\n$$\n"
        r"\text{mean precision} = \int_0^1 \frac{N^+ R}{N^+ R + N^- F}\,dR"
        "\n$$",
        "Multiply the negatives. The ROC curve stands still while the top of the list fills with "
        "false alarms. Which pair of populations keeps its precision longest?",
        "imbalance",
    ),
    Passage(
        "sample",
        "",
        "In practice we have only a sample, and the average of part 2 estimates this integral. "
        "What counts is the number of *positives*: with a few dozen, two samples of the very same "
        "populations can disagree widely.",
        "Grow the sample, and see the staircase settle onto the curve.",
        "convergence",
    ),
    Passage(
        "ties",
        "Ties can raise the score",
        "A coarse scorer, such as a stage number, gives many objects the same score. No threshold "
        "can separate them, so we retrieve them **together**. Each positive gets the precision at "
        "the end of its group. Putting the **positives first** uses the labels. The "
        "**trapezoid** draws straight lines through precisions that no threshold gives.",
        "Round the scores down to one level, so that the scorer knows nothing. Which rule calls "
        "it perfect?",
        "ties",
    ),
)
PARTS = {each.name: each.title for each in (*ON_THE_DATA, *IN_GENERAL) if each.title}
