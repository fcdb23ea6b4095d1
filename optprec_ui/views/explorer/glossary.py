"""The explorer's terms in plain words, each after those that it uses."""

TERMS = {
    "ranking": "All the points in one list, the likeliest positive first. Underlined points "
    "tie: they have no order among them, and all take the last rank of their group.",
    "precision": "The share of positives among the points up to some place in the ranking.",
    "recall": "The share of all the positives that is found up to some place in the ranking.",
    "mean precision": "The precision at each positive, averaged. It is 1 when every positive comes "
    "before every negative.",
    "stage": "One more line. It accepts no negative, except those that were removed before. "
    "Stages count from 0, and the line of stage k is called wₖ.",
    "set Sₖ": "The positives that stage k is the first to accept. Click a set to light it up in "
    "every plot, or press L for this stage's.",
    "training": "The points that the lines were fitted to. Scores on them are usually too high.",
    "held out": "Points that the fit never saw. Scores on them tell what to expect on new data.",
    "interval": "Where the held-out figure would probably lie if there were far more such points "
    "(Wilson's 95% interval; for mean precision it is approximate).",
    "curve": "Precision and recall at each place in the ranking. The area under the curve is the "
    "mean precision. In a cascade, each set colours its own share of that area.",
    "operating point": "The precision and recall of all that is accepted so far. It lies below the "
    "curve when accepted negatives rank after the last accepted positive.",
    "chance": "The precision of guessing: the share of positives.",
    "guaranteed": "The guaranteed part is a lower bound on the training mean precision. It holds "
    "because a positive captured at stage k has at most k negatives ahead of it. It never falls.",
    "greedy": "The algorithm's own order: remove the negative that the removal rule picks now, "
    "whatever comes later. The map of choices shows where other removals would lead.",
    "load": "How much a support holds the line back. The positives that have not cleared the "
    "margin push on the line, and the supports bear that load. Why? shows each one's share.",
    "dual": "The linear program's name for a support's load. It tells how fast the cost of the "
    "line would fall if that negative moved away.",
    "weights": "How much each standardised feature counts at this stage, as a share of the "
    "largest. A bar to the right means that more of the feature speaks for a positive. That is −w, "
    "since a stage accepts low w·x. The inspector lists every weight.",
    "words": "The words that count most at this stage. A bar to the right speaks for a positive, "
    "and one to the left against. Its length is the word's standardised weight.",
    "pixels": "The weight of each pixel at this stage. The stronger the colour, the "
    "more it counts. For the gallery's digits, a higher value is more ink.",
    "what counts": "Under the kernel a feature has no weight. Its bar shows how much further it "
    "takes the training positives to the accepted side than the negatives' median would.",
}
