"""What the folders and the contract promise."""

import ast
import re
from dataclasses import replace

import msgspec
import pytest

from optprec_ui.scene.model import empty_scene, gallery_scene
from optprec_ui.session import contract
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS
from tests.support.harness import ROOT


def files_with(pattern, *folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    found = (path for path in paths if re.search(pattern, path.read_text("utf-8"), re.MULTILINE))
    return {path.relative_to(ROOT).as_posix() for path in found}


def test_each_layer_imports_only_what_it_may():
    importing = r"^ *(from|import) ({})".format
    assert files_with(importing("streamlit|plotly|optprec_ui"), "optprec_core") == set()
    assert files_with(r"^from sklearn.*[. ]_[a-z]", "optprec_core") == set()
    assert files_with(importing("benchmarks"), "tests") == set()
    outside = files_with(importing("streamlit"), "optprec_ui")
    assert {path for path in outside if "/streamlit/" not in path} == {
        "optprec_ui/hosts/cli/main.py"
    }
    shared = (f"optprec_ui/{folder}" for folder in ("scene", "views", "figures", "session"))
    assert files_with(importing(r"(optprec_ui|\.*)\.hosts"), *shared) == set()
    assert files_with(importing(r"(optprec_ui|\.*)\.views"), "optprec_ui/scene") == set()
    assert len(list((ROOT / "optprec_core").glob("*.py"))) <= 8


def test_every_addition_to_plotlys_json_is_defined_in_one_place():
    home = ROOT / "optprec_ui/figures/timeline.py"
    listed = set(re.findall(r"\$[a-z]\w+", home.read_text("utf-8")))
    used = set()
    for pattern, key in (("*.py", r'"(\$\w+)"'), ("*.js", r"(\$[a-z]\w+)")):
        for path in set((ROOT / "optprec_ui").rglob(pattern)) - {home}:
            used |= set(re.findall(key, path.read_text("utf-8")))
    assert used == listed


@pytest.mark.parametrize(
    "scene", [empty_scene(), replace(gallery_scene(), overlays=frozenset(OVERLAYS))]
)
def test_a_view_has_the_shapes_of_the_contract(scene):
    view = Explorer(scene).view()
    for part, shape in [
        (view.film, contract.Film),
        (view.live, contract.Live),
        (view.live["controls"][0], contract.Control),
    ]:
        assert msgspec.convert(part, shape).keys() == part.keys()


def test_no_style_rule_asks_what_a_box_around_all_plots_has():
    """Plotly adds and measures labels one by one, and each would restyle that whole box."""
    sheets = [path.read_text("utf-8") for path in ROOT.glob("optprec_ui/static/**/*.css")]
    asking = re.findall(r"([.\w-]+)(?::(?:is|not)\((?:[^()]*, )?)?:has\(", "\n".join(sheets))
    assert ".op-backwards" in asking
    assert not {".op-explorer", ".op-player", ".op-root", ".op-lesson", "main"} & set(asking)


def test_no_field_is_annotated_with_a_name_that_its_class_binds():
    """From 3.14 on, annotations are read after the whole class, whose names then come first."""
    paths = [*ROOT.glob("optprec_core/**/*.py"), *ROOT.glob("optprec_ui/**/*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    assert "Settings" in {each.name for each in classes}
    for each in classes:
        fields = [node for node in each.body if isinstance(node, ast.AnnAssign)]
        bound = {node.name for node in each.body if isinstance(node, ast.FunctionDef)}
        bound |= {field.target.id for field in fields if field.value}
        parts = (part for field in fields for part in ast.walk(field.annotation))
        assert not bound & {part.id for part in parts if isinstance(part, ast.Name)}, each.name


def test_no_style_has_the_whole_page_restyled_for_each_new_element():
    """Chromium does that once any rule is for all elements within or after a `:has()`."""
    sheets = list(ROOT.glob("optprec_ui/**/*.css"))
    assert sheets
    for sheet in sheets:
        rules = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.DOTALL)
        assert not re.search(r":has\([^{\n]*\) ([>+~] )?\*\s*[,{]", rules), sheet
