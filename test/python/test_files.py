# SPDX-License-Identifier: GPL-2.0-or-later
"""The files that only the Python package reads and writes."""

import pandas as pd
import pytest
import wsn_ids

FLOWS = pd.DataFrame(
    {
        "rate": [0.1, None, 2.5],
        "proto": ["tcp", "udp", "None"],
        "class": ["Benign", "dos", "dos"],
    }
)


def assert_same_table(path):
    pd.testing.assert_frame_equal(wsn_ids.read(path).frame, wsn_ids.read(FLOWS).frame)
    assert wsn_ids.inspect(path).summary["labels"] == {"normal": 1, "dos": 2}


def test_parquet_is_read_as_its_frame(tmp_path):
    pytest.importorskip("pyarrow")
    FLOWS.to_parquet(tmp_path / "a.parquet")
    assert_same_table(tmp_path / "a.parquet")


def test_a_workbook_has_one_sheet_with_rows_and_may_have_a_title(tmp_path):
    pytest.importorskip("openpyxl")
    path = tmp_path / "a.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame().to_excel(book, sheet_name="empty")
        FLOWS.to_excel(book, sheet_name="flows", index=False, startrow=2)
        book.sheets["flows"]["A1"] = "Flows of Monday"
    assert_same_table(path)

    with pd.ExcelWriter(path, mode="a") as book:
        FLOWS.to_excel(book, sheet_name="more")
    with pytest.raises(wsn_ids.BadInput, match=r"\['flows', 'more'\]"):
        wsn_ids.read(path)


def test_a_damaged_file_is_bad_input(tmp_path):
    (tmp_path / "a.xlsx").write_text("no workbook")
    with pytest.raises(wsn_ids.BadInput, match="a.xlsx cannot be read"):
        wsn_ids.read(tmp_path / "a.xlsx")


def test_any_table_goes_to_parquet_with_its_units_and_roles(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    run = wsn_ids.run("grayhole", set={"rounds": 3}, out=tmp_path / "run")
    path = tmp_path / "a.parquet"
    result = wsn_ids.convert(run.out / "records.h5", path, context=True)
    assert result.out == path
    assert "300 rows" in repr(result)
    schema = parquet.read_schema(path)
    assert schema.field("energy_spent_j").metadata[b"unit"] == b"J"
    assert schema.field("compromised").metadata[b"role"] == b"truth"
    assert schema.field("sent_share").metadata[b"role"] == b"feature"

    wsn_ids.to_parquet(run.records, tmp_path / "b.parquet")
    before, after = run.records, wsn_ids.read(tmp_path / "b.parquet").frame
    pd.testing.assert_frame_equal(before, after)
    assert {**before.attrs, "source": ""} == {**after.attrs, "source": ""}

    wsn_ids.to_parquet(run.rounds, tmp_path / "rounds.parquet")
    assert len(pd.read_parquet(tmp_path / "rounds.parquet")) == 3
    with pytest.raises(wsn_ids.BadInput, match="exists already"):
        wsn_ids.to_parquet(FLOWS, path)
    with pytest.raises(wsn_ids.BadInput, match="is an input"):
        wsn_ids.convert(path, path, force=True)
