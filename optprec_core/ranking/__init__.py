"""How good a ranking is: mean precision, its curve, cuts and paired intervals."""
