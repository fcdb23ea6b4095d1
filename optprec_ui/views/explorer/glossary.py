"""The explorer's terms in plain words, each after those that it leans on."""

TERMS = {
    "ranking": "All the points in one list, the likeliest positive first. Underlined points "
    "tie: they have no order among them, and all take the last rank of their group.",
    "precision": "The share of positives among the points up to some place in the ranking.",
    "recall": "The share of all the positives that is found up to some place in the ranking.",
    "mean precision": "The precision at each positive, averaged. It is 1 when every positive comes "
    "before every negative.",
    "stage": "One more line, drawn so that it lets in no negative but those that were removed. "
    "Stages count from 0, and the line of stage k is called wₖ.",
    "set Sₖ": "The positives that stage k is the first to accept. Click a set to light it up in "
    "every plot, or press L for this stage's.",
    "training": "The points that the lines were fitted to. Figures on them tend to flatter.",
    "held out": "Points that the fit never saw. Figures on them tell what to expect on new data.",
    "interval": "Where the held-out figure would probably lie if there were far more such points "
    "(Wilson's 95% interval; for mean precision it is approximate).",
    "curve": "Precision against recall, going down the ranking. The area under it is the mean "
    "precision, and in a cascade each set colours its own share of that.",
    "operating point": "The precision and recall of all that is accepted so far. It lies below the "
    "curve when accepted negatives rank after the last accepted positive.",
    "chance": "The precision of guessing: the share of positives.",
    "guaranteed": "The part of the training mean precision that the captured positives are sure "
    "of, since one captured at stage k has at most k negatives ahead of it. It never falls.",
    "greedy": "The algorithm's own way: remove the negative that its removal rule picks now, "
    "whatever comes later. The map of choices shows where the others would lead.",
    "dual": "How hard a negative holds the line back: how fast the cost of the stage's linear "
    "program would fall if that negative gave way.",
    "weights": "What this stage's boundary makes of each standardised feature, as a share of the "
    "largest. A bar to the right means that more of the feature speaks for a positive. That is −w, "
    "since a stage accepts low w·x. The inspector lists every weight.",
    "words": "The words that count most at this stage. A bar to the right speaks for a positive, "
    "and one to the left against. Its length is the word's standardised weight.",
    "pixels": "What this stage makes of each pixel, in its place. The stronger the colour, the "
    "more it counts. For the gallery's digits, a higher value is more ink.",
    "what counts": "Under the kernel a feature has no weight. Its bar shows how much further it "
    "takes the training positives to the accepted side than the negatives' median would.",
}
