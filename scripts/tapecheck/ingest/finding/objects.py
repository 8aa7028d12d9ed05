"""What one build knows of the objects on S3, found out with as few requests as their layout allows."""

from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from tapecheck.ingest.finding.s3 import SCHEME, Client, lies_under
from tapecheck.ingest.rejection import Unavailable

PAGE_KEYS = 1_000
# Up to this many objects or folders are asked for one by one: what lies beside them may be huge.
FEW = 3
THREADS = 8


class Objects:
    def __init__(self) -> None:
        self.client = Client()
        # None for an object that is not there.
        self._signatures: dict[str, str | None] = {}
        self._listed: list[str] = []
        # Why an object could not be looked up.
        self.faults: dict[str, str] = {}
        # From the last build. An object that cannot be looked up must not seem to have changed or gone.
        self.remembered: dict[str, str | None] = {}

    def signature(self, url: str) -> str | None:
        self.look_up([url])
        return self.remembered.get(url) if url in self.faults else self._signatures.get(url)

    def list_all(self, prefix: str) -> list[str]:
        """Raises Unavailable."""
        files, _ = self.client.listing(prefix, deep=True)
        self._signatures |= files
        self._listed.append(prefix)
        return list(files)

    def look_up(self, urls: Iterable[str]) -> None:
        wanted = [
            url
            for url in urls
            if url not in self._signatures
            and url not in self.faults
            and not any(lies_under(url, prefix) for prefix in self._listed)
        ]
        folders = _by_child(SCHEME[:-1], wanted)
        while folders:
            with ThreadPoolExecutor(THREADS) as pool:
                deeper = list(pool.map(self._search, folders, folders.values()))
            folders = {folder: urls for each in deeper for folder, urls in each.items()}

    def _search(self, folder: str, urls: list[str]) -> dict[str, list[str]]:
        """Returns what is left to look for, by subfolder."""
        try:
            if len(urls) <= FEW:
                return {url: [url] for url in urls} if urls != [folder] else self._ask_for(folder)
            children = _by_child(folder, urls)
            if len(children) <= FEW and not any(child in each for child, each in children.items()):
                return children
            files, subfolders = self.client.listing(folder, deep=False)
            self._note([child for child, each in children.items() if child in each], files)
            children = {
                child: below for child, each in children.items() if (below := [u for u in each if u != child])
            }
            if len(children) > FEW:
                # One subfolder shows roughly how many pages all of them would fill.
                sample, below = children.popitem()
                files, _ = self.client.listing(sample, deep=True)
                self._note(below, files)
                if len(files) * len(subfolders) < PAGE_KEYS * len(children):
                    self._note(urls, self.client.listing(folder, deep=True)[0])
                    return {}
            return children
        except Unavailable as fault:
            self.faults |= {url: str(fault) for url in urls if url not in self._signatures}
            return {}

    def _ask_for(self, url: str) -> dict[str, list[str]]:
        self._signatures[url] = self.client.signature(url)
        return {}

    def _note(self, urls: list[str], files: dict[str, str]) -> None:
        self._signatures.update({url: files.get(url) for url in urls})


def _by_child(folder: str, urls: list[str]) -> dict[str, list[str]]:
    children = defaultdict(list)
    for url in urls:
        children[f"{folder}/{url[len(folder) + 1 :].partition('/')[0]}"].append(url)
    return children
