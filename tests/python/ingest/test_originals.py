"""Reading the originals of `keep: flags` again, from a folder and from S3."""

from contextlib import closing

import pyarrow.parquet as pq
import pytest

import s3_kit
from ingest.lake_kit import DAYS, deliver, standing, trades
from tapecheck.originals.reloading import Originals, OriginalsError

DAY = DAYS[0]
KEYS = [f"trades/date={DAY}/symbol={symbol}/part-0.parquet" for symbol in ("AAA", "BBB")]


class Folder:
    """Stands where a bucket does."""

    def __init__(self, root):
        self.root, self.url = root, str(root)

    def put(self, key, table):
        (self.root / key).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(table, self.root / key)
        return str(self.root / key)

    def delete(self, key):
        (self.root / key).unlink()


@pytest.fixture(params=["folder", pytest.param("bucket", marks=pytest.mark.s3)])
def lake(request, tmp_path_factory):
    is_local = request.param == "folder"
    return Folder(tmp_path_factory.mktemp("lake")) if is_local else request.getfixturevalue("bucket")


def checked(inbox, lake):
    for key, rows in zip(KEYS, (3, 5), strict=True):
        lake.put(key, trades(DAY, rows))
    deliver(inbox, f"{lake.url}/trades", keep="flags")
    inbox.refresh()
    (record,) = standing(inbox)
    return record


def read_again(inbox, record, folder):
    with closing(Originals(inbox.home, folder)) as originals:
        return [pq.read_table(folder / part["path"]) for part in originals.restore(record, folder)]


def test_the_originals_give_the_rows_that_were_checked(inbox, lake, tmp_path):
    record = checked(inbox, lake)
    assert record["lacks_rows"] and record["locations"] == [f"{lake.url}/{key}" for key in KEYS]
    tables = read_again(inbox, record, tmp_path / "again")
    assert [table["symbol"].to_pylist() for table in tables] == [["AAA"] * 3, ["BBB"] * 5]
    assert tables == [pq.read_table(inbox.home.store / part["path"]) for part in record["parts"]]


def test_an_original_that_has_changed_is_not_taken_for_the_old(inbox, lake, tmp_path):
    record = checked(inbox, lake)
    lake.put(KEYS[1], trades(DAY, 6))
    with pytest.raises(OriginalsError, match="have changed since they were checked"):
        read_again(inbox, record, tmp_path / "again")


def test_an_original_that_has_gone_is_named(inbox, lake, tmp_path):
    record = checked(inbox, lake)
    lake.delete(KEYS[1])
    with pytest.raises(OriginalsError, match=f"have gone .*{KEYS[1]}"):
        read_again(inbox, record, tmp_path / "again")


@pytest.mark.s3
@pytest.mark.parametrize("refused", ["HEAD|LIST", "GET"])
def test_a_refusal_is_not_taken_for_a_loss(inbox, bucket, tmp_path, refused):
    record = checked(inbox, bucket)
    bucket.proxy.fail(refused, 403)
    with pytest.raises(OriginalsError, match=r"cannot be (reached|read) .*part-0\.parquet") as raised:
        read_again(inbox, record, tmp_path / "again")
    assert s3_kit.KEY not in str(raised.value)


@pytest.mark.s3
def test_objects_and_files_of_one_manifest_are_located_in_its_order(inbox, bucket, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("lake"))
    paths = [place.put(key, trades(DAY)) for place, key in zip((bucket, folder), KEYS, strict=True)]
    inbox.configure("allowed_folders.txt", f"{bucket.url}\n{folder.url}")
    inbox.announce("mixed", *paths, keep="flags")
    inbox.refresh()
    assert [record["locations"] for record in standing(inbox)] == [paths]
