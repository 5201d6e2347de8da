"""ELAN's .eaf files."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.formats.spreadsheets import NOT_XML
from tagger.corpus.formats.tier_speech import tier_lines
from tagger.corpus.formats.tiers import Annotation, Tier
from tagger.errors import TaggerError, at_line
from tagger.support.limits import MAX_DOCUMENT_BYTES, MAX_NESTING, TOO_DEEP
from tagger.support.textfile import read_text

_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_TYPE = "aave-tagger"
# The children that the schema puts before the tiers.
_BEFORE_TIERS = ("LICENSE", "HEADER", "TIME_ORDER", "TIER")


def read_elan(path: Path, source: str | None = None) -> list[Tier]:
    from pympi import Eaf

    root = _parse(path, source or read_text(path))
    root.attrib.setdefault(_SCHEMA, "")
    try:
        # pympi reads only from a path, and only what is already valid in its stated encoding.
        with tempfile.TemporaryDirectory() as folder:
            ElementTree.ElementTree(root).write(copy := Path(folder, "copy.eaf"), "utf-8")
            eaf = Eaf(str(copy), suppress_version_warning=True)
        times = _annotation_times(eaf)
        return [_tier(eaf, name, times) for name in eaf.tiers]
    except (KeyError, ValueError, IndexError, TypeError) as error:
        cause = f"it refers to {error}, which is not there" if type(error) is KeyError else error
        raise TaggerError(f"{path}: the ELAN file is damaged: {cause}") from error


def linked_media(path: Path) -> list[tuple[str, float]]:
    """Each URL of a linked file, and the second of that file at which the annotations start."""
    return [
        (url, float(origin) / 1000 if (origin := link.get("TIME_ORIGIN", "")).isdecimal() else 0)
        for link in _parse(path, read_text(path)).iterfind("HEADER/MEDIA_DESCRIPTOR")
        for url in filter(None, [link.get("RELATIVE_MEDIA_URL"), link.get("MEDIA_URL")])
    ]


def _parse(path: Path, source: str) -> Element:
    if (declaration := source.find("<!DOCTYPE")) >= 0:
        cause = "an ELAN file has no DOCTYPE, and entities are not expanded"
        raise at_line(path, source.count("\n", 0, declaration) + 1, cause)
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    try:
        # The text is already decoded, whatever encoding its first line names.
        root = ElementTree.fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", source), parser)
    except ElementTree.ParseError as error:
        cause = f"not valid XML: {str(error).partition(':')[0]}"
        raise at_line(path, error.position[0], cause) from error
    if root.tag != "ANNOTATION_DOCUMENT":
        raise at_line(path, 1, "this XML is not an ELAN file")
    level = [root]
    for _ in range(MAX_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise TaggerError(f"{path}: the XML is {TOO_DEEP}")
    return root


def _annotation_times(eaf: Any) -> dict[str, tuple[float, float]]:
    """An unaligned end takes the nearest aligned one; a referring annotation, its parent's."""
    times: dict[str, tuple[float, float]] = {}
    for aligned, *_ in eaf.tiers.values():
        slots = [eaf.timeslots[slot] for entry in aligned.values() for slot in entry[:2]]
        starts, ends = _filled(slots), _filled(slots[::-1])[::-1]
        for index, name in enumerate(aligned):
            start = starts[2 * index]
            times[name] = start / 1000, max(start, ends[2 * index + 1]) / 1000
    parents = {name: entry[0] for _, own, *_ in eaf.tiers.values() for name, entry in own.items()}
    for name in parents:
        ancestor = name
        for _ in range(MAX_NESTING):
            ancestor = parents.get(ancestor, ancestor)
            if ancestor in times:
                break
        times[name] = times[ancestor]
    return times


def _filled(values: Sequence[int | None]) -> list[int]:
    filled = [0]
    for value in values:
        filled.append(filled[-1] if value is None else value)
    return filled[1:]


def _tier(eaf: Any, name: str, times: Mapping[str, tuple[float, float]]) -> Tier:
    aligned, referring, attributes, _ = eaf.tiers[name]
    intervals = [Annotation(*times[key], entry[2]) for key, entry in aligned.items()]
    # A subdivision's parts share their parent's time, and are read as one text.
    parts: dict[tuple[float, float], list[str]] = {}
    for key, entry in referring.items():
        parts.setdefault(times[key], []).append(entry[1])
    intervals += [Annotation(*span, " ".join(texts)) for span, texts in parts.items()]
    parent = attributes.get("PARENT_REF")
    inherited = eaf.tiers[parent][2].get("PARTICIPANT") if parent else None
    participant = (attributes.get("PARTICIPANT") or inherited or "").strip()
    kind = attributes.get("LINGUISTIC_TYPE_REF", "")
    return Tier(name, participant or name, intervals, parent, bool(participant), kind)


def write_elan(output: Path, tiers: Sequence[Tier], original: Path | None = None) -> None:
    """Adds to the XML itself, since pympi would rewrite the parts that it knows and drop others."""
    from pympi import Eaf

    if original is None:
        empty = Eaf(author="aave-tagger")
        empty.remove_tier("default")
        empty.to_file(str(output))
    root = _parse(original or output, read_text(original or output))
    if root.find("TIME_ORDER") is None:
        root.insert(_after(root, _BEFORE_TIERS[:2]), Element("TIME_ORDER"))
    slots, annotations = _new_ids(root, "TIME_SLOT_ID"), _new_ids(root, "ANNOTATION_ID")
    for tier in tiers:
        root.insert(_after(root, _BEFORE_TIERS), _tier_element(root, tier, slots, annotations))
    if root.find(f"LINGUISTIC_TYPE[@LINGUISTIC_TYPE_ID='{_TYPE}']") is None:
        kind = Element("LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=_TYPE, TIME_ALIGNABLE="true")
        root.insert(_after(root, _BEFORE_TIERS), kind)
    for last_used in root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
        last_used.text = str(next(annotations) - 1)
    ElementTree.ElementTree(root).write(output, "UTF-8", xml_declaration=True)


def _after(root: Element, tags: Sequence[str]) -> int:
    return max((index + 1 for index, child in enumerate(root) if child.tag in tags), default=0)


def _new_ids(root: Element, attribute: str) -> Iterator[int]:
    numbers = (re.sub(r"\D", "", element.get(attribute, ""))[:18] for element in root.iter())
    return count(1 + max(int(number or 0) for number in numbers))


def _tier_element(
    root: Element, tier: Tier, slots: Iterator[int], annotations: Iterator[int]
) -> Element:
    name, speaker = (NOT_XML.sub("\ufffd", text) for text in (tier.name, tier.speaker))
    element = Element("TIER", LINGUISTIC_TYPE_REF=_TYPE, TIER_ID=name, PARTICIPANT=speaker)
    (order,) = root.findall("TIME_ORDER")[:1]
    for start, end, text in tier.intervals:
        links = {"ANNOTATION_ID": f"a{next(annotations)}"}
        for link, time in (("TIME_SLOT_REF1", start), ("TIME_SLOT_REF2", end)):
            links[link] = f"ts{next(slots)}"
            SubElement(
                order, "TIME_SLOT", TIME_SLOT_ID=links[link], TIME_VALUE=str(round(time * 1000))
            )
        annotation = SubElement(SubElement(element, "ANNOTATION"), "ALIGNABLE_ANNOTATION", links)
        SubElement(annotation, "ANNOTATION_VALUE").text = NOT_XML.sub("\ufffd", text)
    ElementTree.indent(element, "    ", 1)
    element.tail = "\n    "
    return element


def _is_elan(source: InputSource) -> bool:
    return source.first_line.startswith("<") and "<ANNOTATION_DOCUMENT" in "".join(source.head)


ELAN = Format(
    "elan",
    lines=lambda source: tier_lines(source, read_elan(source.path, source.text())),
    suffixes=(".eaf",),
    trusts_suffix=True,
    recognises=_is_elan,
    takes=("tiers", "speakers"),
    # Some programs write the whole file on one line.
    longest_line=MAX_DOCUMENT_BYTES,
)
