"""The XML of a module: parsing it safely, and reading its components."""

from lxml import etree

from vassal_umpire.adapters.vassal.limits import JAVA_INT_LIMIT, MAX_XML_ELEMENTS
from vassal_umpire.core.errors import UmpireError

Element = etree._Element


def parse_xml(data: bytes, path: object) -> Element:
    # Counted roughly, before parsing, because the parser would run out of memory first.
    elements, attributes = data.count(b"<") - data.count(b"</"), data.count(b"=")
    if elements > MAX_XML_ELEMENTS or attributes > 2 * MAX_XML_ELEMENTS:
        raise UmpireError(f"{path}: its XML is past the limit of {MAX_XML_ELEMENTS:,} components")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UmpireError(f"{path}: its XML is damaged or nested too deeply, at line {error.lineno}") from None


def kind(element: Element) -> str:
    """A component's Java class, without its package."""
    return str(element.tag).rpartition(".")[2]


def children(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element if kind(child) in kinds]


def descendants(element: Element, *kinds: str) -> list[Element]:
    """Children, and those that the module's author has put in folders."""
    found = []
    for child in element:
        if kind(child).endswith("Folder"):
            found += descendants(child, *kinds)
        elif kind(child) in kinds:
            found.append(child)
    return found


def flag(element: Element, name: str, default: bool = False) -> bool:
    return element.get(name, str(default)).lower() == "true"


def number(element: Element, name: str, default: float) -> float:
    value = float(element.get(name) or default)
    if not abs(value) < JAVA_INT_LIMIT:  # written so as to refuse NaN too
        raise ValueError(name)
    return value
