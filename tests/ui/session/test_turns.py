import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from optprec_ui.session.turns import Turns

FOREVER = 3600


def gets_a_turn(turns):
    thread = threading.Thread(target=turns.taken()(lambda: None), daemon=True)
    thread.start()
    thread.join(60)
    return not thread.is_alive()


def test_short_turns_never_overlap():
    turns, log = Turns(FOREVER), []

    @turns.taken()
    def work(_):
        log.append("in")
        time.sleep(0.002)
        log.append("out")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(24)))
    assert log == ["in", "out"] * 24


def test_a_long_turn_holds_nobody_up():
    with (turns := Turns(0.01)).taken():
        assert gets_a_turn(turns)


def test_a_thread_that_waits_lets_others_go_first():
    with (turns := Turns(FOREVER)).taken(), turns.given_up(), turns.given_up():
        assert gets_a_turn(turns)
    assert gets_a_turn(turns)


def test_a_turn_ends_with_an_error():
    with pytest.raises(KeyError), (turns := Turns(FOREVER)).taken():
        raise KeyError
    assert gets_a_turn(turns)
