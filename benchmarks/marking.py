"""`optprec mark` on a class's hand-ins, against only fitting the scenes that they hold."""

import tempfile
import time
from pathlib import Path

from optprec_ui.hosts.cli.main import main as optprec
from optprec_ui.views.lessons.hand_in import read_hand_in
from optprec_ui.views.lessons.numbers import run_of
from optprec_ui.views.lessons.shelf import our_lessons
from tests.support.studying import Student

N_STUDENTS = 200


def main() -> None:
    print(f"| Lesson | Marking {N_STUDENTS} solved hand-ins, s | Times fitting their scenes |")
    print("|---|---|---|")
    for name in ("line", "greedy", "eights"):
        lesson = our_lessons()[name]
        files = [Student(lesson, f"{n}").solve_all().hand_in() for n in range(N_STUDENTS)]
        with tempfile.TemporaryDirectory() as folder:
            for n, text in enumerate(files):
                Path(folder, f"{n}.json").write_text(text, "utf-8")
            start = time.process_time()
            optprec(["mark", folder, "--against", name, "-o", str(table := Path(folder, "a.csv"))])
            middle = time.process_time()
            assert table.read_text("utf-8").count(",no,") == N_STUDENTS
            assert "wrong" not in table.read_text("utf-8")
        for answer in (answer for text in files for answer in read_hand_in(text).answers):
            if scene := answer.opened():
                run_of(scene)
        seconds = middle - start
        print(
            f"| {name} | {seconds:.0f} | {seconds / (time.process_time() - middle):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
