"""A lesson's Markdown as HTML, in which nothing that its author wrote can run or be fetched."""

import base64
import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from optprec_core.limits import MEGABYTE
from optprec_ui.limits import MAX_FORMULA_CHARACTERS, MAX_PICTURE_BYTES

from .files import Files
from .model import Number
from .numbers import WRITTEN, parsed

# Dollars as GitHub reads them, so that "$5 or $10" is no formula.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
)
_CODE_OR_COMMENT = re.compile(
    r"(^```.*?^```|`[^`\n]*`)|<!--(?:(?!<!--).)*?-->", re.DOTALL | re.MULTILINE
)
# On many Mac keyboards # and ] need the Option key, which makes the next space a no-break one.
_MARKS = re.compile(r"^(?:#+|[-*+]\s\[[\sxX]\]|[-*+])\s", re.MULTILINE)
_FOREIGN = {
    r"\\\(|\\\[\s*$|\\\[[^\]\n]*[=^_]": "Write mathematics between dollar signs: $x$, or $$x$$.",
    r"\[\^\w+\]": "A step has no footnotes. Put those words in brackets in the text.",
}
_PICTURES = {
    **{f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp")},
    **{".jpg": "jpeg", ".svg": "svg+xml"},
}
# Those that only lay a formula out. Others, such as href and style, could load something.
_ATTRIBUTES = re.compile(
    "accent|accentunder|column(align|lines|spacing)|depth|display|displaystyle|fence|form|height|"
    "largeop|linethickness|[lr]space|math(color|size|variant)|m(in|ax)size|movablelimits|"
    "notation|row(lines|spacing)|scriptlevel|separator|stretchy|width"
)


def blocks_of(text: str) -> list[SyntaxTreeNode]:
    """A document's headings, paragraphs, lists and so on."""
    text = _MARKS.sub(lambda found: found[0].replace("\xa0", " "), _without_comments(text))
    nodes = SyntaxTreeNode(_MARKDOWN.parse(text)).children
    return [node for node in nodes if node.type != "front_matter"]


def _without_comments(text: str) -> str:
    """GitHub hides them, so they may hold the answers. The other lines keep their numbers."""
    return _CODE_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def lost_parts(text: str) -> Iterator[tuple[int, str]]:
    """The mistakes by which Markdown would drop or garble something without a word."""
    lines = _without_comments(text).split("\n")
    columns = 0
    for token in _MARKDOWN.parse("\n".join(lines)):
        first = token.map[0] if token.map else 0
        if token.type in ("thead_open", "tr_open"):
            n = len(re.split(r"(?<!\\)\|", lines[first].strip().strip("|")))
            columns = n if token.type == "thead_open" else columns
            if n > columns:
                yield (
                    first + 1,
                    "This row has more cells than the table. Write a | in a cell as \\|.",
                )
        words = re.sub(
            r"`[^`\n]*`|\$[^$\n]*\$", "", token.content if token.type == "inline" else ""
        )
        for pattern, cure in _FOREIGN.items():
            if found := re.search(pattern, words):
                yield first + 1 + words.count("\n", 0, found.start()), cure


def line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1


def plain_text(node: SyntaxTreeNode) -> str:
    parts = (
        " " if each.type.endswith("break") else each.content
        for each in node.walk()
        if not each.children and each.type != "inline"
    )
    # Editors save an accent in one of two ways, and a lesson's code must not depend on which.
    return unicodedata.normalize("NFC", " ".join("".join(parts).split()))


class Prose:
    """Renders the parts of one step, and collects their `numbers`. It adds to `mistakes`."""

    def __init__(self, files: Files, mistakes: list[tuple[int, str]]) -> None:
        self._files, self._mistakes = files, mistakes
        self.numbers: list[Number] = []

    def render(self, nodes: Iterable[SyntaxTreeNode], line: int = 0) -> str:
        """`line` is that of a text which stands in a block, and is parsed apart from the file."""
        tokens, at = [token for node in nodes for token in node.to_tokens()], line
        for i, token in enumerate(tokens):
            at = line or (token.map[0] + 1 if token.map else at)
            if token.type == "inline":
                token.children = list(self._inline(token.children or [], at))
            elif token.type == "math_block" or token.info.strip() == "math":
                tokens[i] = self._made(_formula, at, token.content, "block")
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))

    def _inline(self, tokens: list[Token], line: int) -> Iterator[Token]:
        remaining, in_link = iter(enumerate(tokens)), False
        for i, token in remaining:
            line += token.type.endswith("break")
            address = str(token.attrs.get("href", ""))
            if token.type.startswith("math_inline"):
                display = "block" if token.markup == "$$" else "inline"
                yield self._made(_formula, line, token.content.strip("`"), display)
            elif token.type == "image":
                name = unquote(str(token.attrs["src"]))
                yield self._made(self._picture, line, name, token.content)
            elif address.startswith("#") and _is_number(tokens[i + 1 : i + 3]):
                written = next(remaining)[1].content
                yield self._made(self._number, line, Number(unquote(address[1:]), written, line))
            elif token.type == "link_open":
                # Any other leads to a place or a file that the lesson's page does not have.
                if in_link := bool(re.match("(https?://|mailto:)", address, re.IGNORECASE)):
                    token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
                    yield token
            elif token.type != "link_close" or in_link:
                in_link &= token.type != "link_close"
                yield token

    def _made(self, make: Callable[..., str], line: int, *arguments: object) -> Token:
        try:
            content = make(*arguments)
        except ValueError as error:
            content = ""
            self._mistakes.append((line, str(error)))
        return Token("html_inline", "", 0, content=content)

    def _number(self, number: Number) -> str:
        parsed(number.reference)
        self.numbers.append(number)
        return f'<span data-number="{len(self.numbers) - 1}">{number.written}</span>'

    def _picture(self, name: str, description: str) -> str:
        content = self._files(name)
        if (kind := _PICTURES.get(PurePosixPath(name).suffix.lower())) is None:
            raise ValueError(
                f"“{name}” is no picture that a browser shows. Save it as PNG or JPEG."
            )
        if len(content) > MAX_PICTURE_BYTES:
            raise ValueError(
                f"“{name}” is over {MAX_PICTURE_BYTES // MEGABYTE} MB. Make it smaller."
            )
        source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
        return f'<img src="{source}" alt="{html.escape(description)}">'


def _is_number(tokens: list[Token]) -> bool:
    kinds = [token.type for token in tokens]
    return kinds == ["text", "link_close"] and bool(WRITTEN.fullmatch(tokens[0].content))


def _formula(latex: str, display: str) -> str:
    if len(latex) > MAX_FORMULA_CHARACTERS:
        raise ValueError(f"A formula has at most {MAX_FORMULA_CHARACTERS:,} characters. Split it.")
    if re.search(r"\\((re)?new(command|environment)|def|let)(?![a-zA-Z])", latex):
        raise ValueError("A formula cannot define commands. Write them out where they are used.")
    unreadable = ValueError(
        f"The formula “{latex.strip()[:60]}” cannot be read. Check its braces, and that each "
        "^, _ and \\frac has its parts."
    )
    try:
        formula: Element = convert_to_element(latex, display=display)
    except Exception as error:
        # The converter has a class of its own for each fault, and no common base.
        raise unreadable from error
    for part in formula.iter():
        if part.tag in ("mfrac", "msub", "msup") and len(part) < 2:
            raise unreadable
        if part.tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", part.text or ""):
            raise ValueError(f"The command {part.text} is not known. Check its spelling.")
        # The converter writes symbols as entities, and leaves a text's markup as it is.
        part.text = html.unescape(part.text or "")
        part.attrib = {name: v for name, v in part.attrib.items() if _ATTRIBUTES.fullmatch(name)}
    return tostring(formula, encoding="unicode", short_empty_elements=False)
