"""Opening one catalogue or game system, zipped or not."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from steelyard.errors import InputError, place
from steelyard.files.archives import is_zipped, unpacked
from steelyard.files.text import read_bytes

MOST_BYTES, DEEPEST = 50_000_000, 400


def read_root(path: Path) -> Element:
    """The file's XML, with no namespace on its tags."""
    data = read_bytes(path, MOST_BYTES)
    with place(path):
        members = (
            [own for name, own in unpacked(data).items() if name.lower().endswith((".cat", ".gst"))]
            if is_zipped(data)
            else [data]
        )
        if len(members) != 1:
            raise InputError(f"a zipped catalogue holds one .cat or .gst file, and this holds {len(members)}")
        try:
            root: Element = fromstring(members[0])
        except DefusedXmlException:
            raise InputError("it defines entities, which no catalogue does, so it is not read") from None
        except (ParseError, ValueError, LookupError) as error:
            raise InputError(f"not valid XML: {error}") from None
        level = [root]
        for _ in range(DEEPEST):
            for element in level:
                element.tag = element.tag.rpartition("}")[2]
            level = [child for element in level for child in element]
        if level:
            raise InputError(f"its elements may be nested {DEEPEST} deep at most")
        if root.tag not in ("catalogue", "gameSystem"):
            raise InputError("this is not a BattleScribe catalogue or game system")
        if any(child.tag in ("entries", "sharedEntries") for child in root):
            raise InputError("it is in the format of BattleScribe 1. Save it again with BattleScribe 2.")
    return root
