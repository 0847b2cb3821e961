"""A set of catalogues and game systems, whose links may point into each other."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from steelyard.files.battlescribe.defaults import SELECTIONS
from steelyard.files.battlescribe.nodes import Index, Node, is_points, type_id
from steelyard.files.battlescribe.offers import Offer, categories_of, offers_of
from steelyard.files.battlescribe.profiles import printed
from steelyard.files.battlescribe.reading import read_root

SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")


class Library:
    def __init__(self, paths: Sequence[Path]) -> None:
        roots = list(map(read_root, dict.fromkeys(paths)))
        elements = [element for root in roots for element in root.iter()]
        by_id = {element.attrib["id"]: element for element in elements if element.get("id")}
        costs = [
            element for element in elements if element.tag in ("cost", "costType") and is_points(element)
        ]
        points_fields = {type_id(cost) or cost.get("id", "") for cost in costs} - {""}
        self.files = []
        for root in roots:
            # Catalogues are often begun as copies of each other, so an id means a file's own element first.
            own = {element.attrib["id"]: element for element in root.iter() if element.get("id")}
            self.files.append(Node(root, Index(by_id | own, points_fields)))

    def _everywhere(self, tag: str) -> Iterator[tuple[Node, Node]]:
        return ((file, Node(one, file.index)) for file in self.files for one in file.element.iter(tag))

    def lacks_game_system(self) -> bool:
        return not any(file.tag == "gameSystem" for file in self.files)

    def broken_links(self) -> list[str]:
        """The names of the profiles that are linked to, and are in none of the files."""
        links = (link for _, link in self._everywhere("infoLink"))
        return sorted(
            {link.name or "(no name)" for link in links if link.is_broken and link.tag == "profile"}
        )

    def sorts(self) -> list[str]:
        return sorted({printed(profile).sort or "(no name)" for _, profile in self._everywhere("profile")})

    def army_categories(self) -> dict[str, list[str]]:
        """For each catalogue, the categories of its top entries, which may say Good Army or Evil Army."""
        return {
            file.name: [name for entry in file.children(*SELECTIONS) for name in categories_of(entry)]
            for file in self.files
            if file.tag == "catalogue"
        }

    def offers(self) -> list[Offer]:
        """Those of each entry, and then the bare profiles that no entry shows."""
        offers = [offer for file in self.files for offer in _offers_in(file, None, file.name, hidden=False)]
        offered = {offer.profile.name for offer in offers}
        for file, node in self._everywhere("profile"):
            profile = printed(node)
            if node.written_name not in offered and profile.is_figure:
                offers.append(Offer(profile, file.name, hidden=node.hidden))
        return offers


def _offers_in(holder: Node, parent: Node | None, catalogue: str, hidden: bool) -> Iterator[Offer]:
    """A link is an offer too, but what lies within its target is found where that is written."""
    for node in holder.children(*SELECTIONS, *SHARED):
        is_entry = node.tag == "selectionEntry"
        if is_entry:
            yield from offers_of(node, parent, catalogue, hidden or node.hidden)
        if not node.is_link:
            yield from _offers_in(node, node if is_entry else parent, catalogue, hidden or node.hidden)
