"""The three UCI datasets of Table 1, from a folder or from the download cache."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..data.dataset import Dataset
from ..limits import MEGABYTE

UCI = "https://archive.ics.uci.edu/ml/machine-learning-databases/"
FOLDER_VARIABLE = "OPTPREC_DATA"
_TIMEOUT_SECONDS = 15


class PaperSet(NamedTuple):
    """Where a file is, how to read it, and what must come out."""

    address: str
    creator: str
    features: range
    label: int
    positive: object
    positive_name: str
    n_rows: int
    n_positives: int

    @property
    def file_name(self) -> str:
        return self.address.rpartition("/")[2]


# The paper names the positive class for Glass only. Column 0 of Glass is an id that leaks it.
PAPER_SETS = {
    "Imports85": PaperSet(
        "autos/imports-85.data",
        "J. Schlimmer",
        range(1, 26),
        0,
        [-2, -1, 0],
        "insurance risk of 0 or less",
        159,
        71,
    ),
    "Glass": PaperSet("glass/glass.data", "B. German", range(1, 10), 10, 1, "class 1", 214, 70),
    "Sonar": PaperSet(
        "undocumented/connectionist-bench/sonar/sonar.all-data",
        "R. Gorman and T. Sejnowski",
        range(60),
        60,
        "M",
        "mine",
        208,
        111,
    ),
}


class MissingDataError(ValueError):
    """A file is neither in the named folder nor in the cache, and was not to be downloaded."""


def cache_folder() -> Path:
    """Where downloads are kept: ``optprec`` in the system's cache folder."""
    import pooch

    return Path(pooch.os_cache("optprec"))


def load_paper_set(name: str, folder: Path | None = None, *, download: bool = False) -> Dataset:
    """Load one of `PAPER_SETS`. Rows with a gap are dropped, and words coded in sorted order.

    Parameters
    ----------
    name : {"Imports85", "Glass", "Sonar"}
    folder : Path, optional
        It and its paper/ are searched before the cache. By default OPTPREC_DATA names it.
    download : bool, default=False
        Fetch a missing file from the UCI repository. Nothing else touches the network.

    Raises
    ------
    ValueError
        If the file is missing (`MissingDataError`), cannot be fetched, or is not the right one.
    """
    file_name, named = PAPER_SETS[name].file_name, folder or os.environ.get(FOLDER_VARIABLE)
    places = [*((Path(named), Path(named, "paper")) if named else ()), cache_folder()]
    path = next((each / file_name for each in places if (each / file_name).is_file()), None)
    if path is None and not download:
        where = f"neither in {named} nor in the cache" if named else "not on this computer"
        raise MissingDataError(
            f"{file_name} is {where}. Download it from the UCI repository, or "
            f"name its folder in {FOLDER_VARIABLE}."
        )
    if path is None:
        return _download(name)
    try:
        return _parse(name, path)
    except ValueError as error:
        raise ValueError(
            f"{path} is not the UCI file: {error}. Replace it with {UCI}{PAPER_SETS[name].address}"
        ) from error


def _download(name: str) -> Dataset:
    import pooch

    source, folder = PAPER_SETS[name], cache_folder()
    address = UCI + source.address
    cure = f"Save {address} in a folder, and name that folder in {FOLDER_VARIABLE}."
    fetch = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)

    def fetch_and_check(url: str, temporary: str, owner: object) -> None:
        # pooch moves the file into the cache only if this returns. The content is checked, not a
        # hash, because copies of these files differ in their line ends.
        try:
            fetch(url, temporary, owner)
        except OSError as error:
            if (answer := getattr(error, "response", None)) is not None:
                cause = f"the server answered with status {answer.status_code}"
            else:
                cause = "the UCI repository cannot be reached, so this computer seems to be offline"
            raise ValueError(f"{source.file_name} was not downloaded: {cause}. {cure}") from error
        try:
            _parse(name, Path(temporary))
        except ValueError as error:
            raise ValueError(
                f"What arrived is not {source.file_name}, and was not kept: {error}. {cure}"
            ) from error

    try:
        path = pooch.retrieve(address, None, source.file_name, folder, downloader=fetch_and_check)
        return _parse(name, Path(path))
    except OSError as error:
        raise ValueError(f"The cache {folder} cannot be written to. {cure}") from error


def _parse(name: str, path: Path) -> Dataset:
    from ..reading import read_dataset

    source = PAPER_SETS[name]
    if path.stat().st_size > MEGABYTE:
        raise ValueError("it is far too large")
    roles: dict[str, Any] = {key: getattr(source, key) for key in ("features", "label", "positive")}
    try:
        data = read_dataset(path, header=False, code_text=True, fill_gaps="never", **roles)
    except ValueError as error:
        raise ValueError("it is not a table with that set's columns") from error
    if (len(data), data.y.sum()) != (source.n_rows, source.n_positives):
        raise ValueError(
            f"it has {len(data)} complete rows and {data.y.sum()} positives, not {source.n_rows} "
            f"and {source.n_positives}"
        )
    credit = f"Data by {source.creator}, from the UCI repository (CC BY 4.0)."
    return replace(data, notes=(credit,), class_names=("other", source.positive_name))
