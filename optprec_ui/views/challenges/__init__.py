"""The challenges: the words of each goal, our own challenges, and how an attempt stands."""
