"""What each page and dialog says and offers, for every host."""
