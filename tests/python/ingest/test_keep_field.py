"""The field `keep`: the manifest's word, else that of sources.csv, else `rows`."""

import pytest

from tapecheck.ingest.finding.settings import label_sources, labels


@pytest.mark.parametrize(
    ("declared", "configured", "kept"),
    [
        ({}, {}, "rows"),
        ({"keep": " Flags"}, {}, "flags"),
        ({}, {"keep": "flags"}, "flags"),
        ({"keep": "rows"}, {"keep": "flags"}, "rows"),
        ({"keep": "for seven years"}, {}, "rows"),
        ({"keep": 7}, {"keep": "flags"}, "flags"),
    ],
)
def test_the_manifest_decides_unless_its_value_is_the_senders_own(
    declared: dict[str, object], configured: dict[str, str], kept: str
) -> None:
    assert labels(label_sources(declared, {}), configured)["keep"] == kept
