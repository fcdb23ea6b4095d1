"""The challenges: the words of each goal, our own eight, and how an attempt stands."""
