"""The data dialog: a file, pasted text, a saved scene or a bundled set becomes the scene."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from optprec_core.data.bundled import BUNDLED, load_bundled
from optprec_core.data.dataset import Dataset
from optprec_core.limits import MAX_FILE_BYTES, MEGABYTE
from optprec_ui.limits import MAX_BROWSER_FILE_BYTES, MAX_SAVED_CELLS, MAX_TITLE_CHARACTERS
from optprec_ui.notation import counted, shortened
from optprec_ui.scene.edits import prepared
from optprec_ui.scene.links import from_link, link_in
from optprec_ui.scene.model import scene_of
from optprec_ui.scene.storage import from_json, is_scene_file
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.panel import Panel, control

from .open_file import OpenFile, in_own_terms

TITLE = "Choose your data"


class DataDialog:
    """Holds the last file and the choices about it, and the last usable one before it.

    Parameters
    ----------
    space : Workspace
    on_load : callable
        Told when the dialog has changed the scene.
    in_browser : bool
        Whether files and scenes pass through a page's script, and so must be smaller.
    """

    def __init__(
        self, space: Workspace, on_load: Callable[[], None] = lambda: None, in_browser: bool = True
    ) -> None:
        self._space, self._on_load, self._in_browser = space, on_load, in_browser
        self.file: OpenFile | None = None
        self._usable: OpenFile | None = None
        self.bundled = ""
        self._about_bundled: dict[str, dict[str, Any]] = {}

    def take(self, name: str, content: bytes) -> None:
        """Open a scene or a link at once, or hold a table. A ValueError says why not."""
        if is_scene_file(content):
            scene = from_json(content)
        elif self._in_browser and len(content) > MAX_BROWSER_FILE_BYTES:
            most = MAX_BROWSER_FILE_BYTES // MEGABYTE
            raise ValueError(f"A table may have {most} MB here. Open this one in the app.")
        elif not re.fullmatch(rb"\s*https?://\S+\s*", content):
            self.file, self.bundled = OpenFile(name[:MAX_TITLE_CHARACTERS], content), ""
            return
        elif (link := link_in(content.decode(errors="replace"))) is None:
            raise ValueError("That address has no scene in it. Open it in the address bar.")
        else:
            scene = from_link(link)
        self._space.load(scene)
        self._on_load()

    def drop_unusable_file(self) -> None:
        """Go back to the last usable file, if a later one has proved unusable."""
        self.file = self._usable or self.file

    def panel(self) -> Panel:
        """The whole dialog, with a place for a file and the list of bundled sets."""

        def take(name: str, encoded: str) -> None:
            try:
                self.take(name, base64.b64decode(encoded))
            except ValueError as error:
                raise ValueError(f"{shortened(name, 60)} cannot be used. {error}") from error

        panel = Panel(TITLE)
        key = panel.keyed("source", take)
        panel.blocks.append({"kind": "source", "key": key, "mostBytes": MAX_FILE_BYTES})
        sets = {"": "None"} | {name: name for name in BUNDLED}
        choice = control("bundled", "Or a real dataset", sets, self.bundled, "From scikit-learn.")
        panel.controls("set", [choice], lambda _, name: setattr(self, "bundled", name))
        if not self.file and not self.bundled:
            panel.text(
                "Give each object a row, with its numbers and its class. A saved scene opens too."
            )
        return self.describe(panel)

    def describe(self, panel: Panel) -> Panel:
        """Add the choices about the bundled set, or else about the file."""
        try:
            if self.bundled:
                self._describe_bundled(panel)
            elif file := self.file:
                if file.is_refused and self._usable and self._usable is not file:
                    file.describe(panel)
                    file = self._usable
                self._describe_file(panel, file)
        except (ValueError, OSError) as error:
            panel.text(f"{in_own_terms(str(error))} Your present data stays as it is.", "problem")
        return panel

    def _describe_bundled(self, panel: Panel) -> None:
        from .columns import ColumnChoices

        data = load_bundled(self.bundled)
        choices = ColumnChoices(panel, self._about_bundled.setdefault(self.bundled, {}))

        def select(features: Any) -> Dataset:
            if not features:
                raise ValueError("Choose a feature.")
            return data.columns(features)

        if choice := choices.of_features(data.feature_names, data.feature_names, select):
            self._offer(panel, self.bundled, *choice)

    def _describe_file(self, panel: Panel, file: OpenFile) -> None:
        from .columns import ColumnChoices

        if (table := file.describe(panel)) is not None:
            choice = ColumnChoices(panel, file.chosen).of_table(file.name, table)
            if choice:
                self._offer(panel, file.name, *choice, int(table.row_ids.max()))
        if not file.is_refused:
            self._usable = file

    def _offer(
        self, panel: Panel, title: str, data: Dataset, components: bool, last_id: int = 0
    ) -> None:
        if self._in_browser and data.X.size + len(data) > MAX_SAVED_CELLS:
            raise ValueError(f"At most {MAX_SAVED_CELLS:,} numbers fit here. Use fewer features.")
        features = counted(len(data.feature_names), "feature")
        if data.text_name:
            caption = (
                f"Fitted on the most telling words in the training rows of “{data.text_name}”."
            )
            features = "by their words"
        elif components:
            caption = f"Fitted on two principal components of {features}."
        elif len(data.feature_names) == 2:
            caption = "Fitted on two columns."
        else:
            caption = f"Fitted on {features}."

        def explore() -> None:
            before, viewed = self._space.scene, data.projected() if components else data
            scene = prepared(scene_of(viewed, title, caption, like=before, last_given_id=last_id))
            # A cut is about the class to retrieve, whichever features find it.
            same = (before.title, before.points.data.class_names) == (title, data.class_names)
            self._space.load(replace(scene, cut=before.cut) if same else scene)
            if before.cut and not same:
                self._space.notice = "Your cut was for the earlier data. Undo brings both back."
            self._on_load()

        rows = f"{counted(int(data.y.sum()), 'positive')} among {counted(len(data), 'row')}"
        panel.button("Explore", explore, remark=f"{rows}, {features}", primary=True)
        notes = sorted(map(in_own_terms, data.notes), key=lambda note: "Warning" not in note[:7])
        panel.blocks.append({"kind": "remarks", "sentences": notes})
