"""Batches among pandas, Arrow and NumPy."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from skewless import DataType
from skewless import convert_batch_type_to_pandas as to_pandas
from skewless import convert_pandas_to_batch_type as from_pandas

CUBE = np.arange(24, dtype=np.float32).reshape(4, 2, 3)


def to_arrow(data):
    return from_pandas(to_pandas(data), DataType.ARROW, cast_tensor_columns=True)


def to_numpy(data, cast=False):
    return from_pandas(to_pandas(data, cast), DataType.NUMPY)


@given(
    hnp.arrays(
        st.sampled_from([bool, np.uint8, np.int64, np.float16, np.float32]),
        hnp.array_shapes(min_dims=1, max_dims=4, min_side=0, max_side=3),
    )
)
def test_an_array_returns_as_it_was(array):
    assert list(to_pandas(array)) == ["__value__"]
    for found in (to_numpy(array), to_numpy(to_arrow(array))):
        np.testing.assert_array_equal(found, array, strict=True)


def test_a_dict_becomes_fixed_shape_tensors_in_c_order():
    table = to_arrow({"x": np.asfortranarray(CUBE), "name": np.array(list("abcd")), "words": np.full((4, 1), "a")})
    assert table.schema.field("x").type == pa.fixed_shape_tensor(pa.float32(), (2, 3))
    assert table["x"].to_pylist() == CUBE.reshape(4, 6).tolist()
    back = to_numpy(table, cast=True)
    assert list(back) == ["x", "name", "words"] and back["name"].tolist() == list("abcd")
    assert back["words"].tolist() == [["a"]] * 4
    np.testing.assert_array_equal(back["x"], CUBE, strict=True)


def test_arrows_tensors_are_shared_sliced_chunked_and_permuted():
    column = pa.FixedShapeTensorArray.from_numpy_ndarray(CUBE)
    assert np.shares_memory(to_numpy(pa.table({"x": column})), CUBE)
    np.testing.assert_array_equal(
        to_numpy(pa.table({"x": pa.chunked_array([column[2:], column[1:2]])})), CUBE[[2, 3, 1]]
    )
    permuted = pa.FixedShapeTensorArray.from_numpy_ndarray(CUBE.transpose(0, 2, 1))
    np.testing.assert_array_equal(to_numpy(pa.table({"x": permuted})), CUBE.transpose(0, 2, 1))
    bits = np.array([[0, 1, 1], [1, 0, 1], [0, 0, 1]], bool)
    np.testing.assert_array_equal(to_numpy(to_arrow(bits)[1:]), bits[1:], strict=True)


@pytest.mark.parametrize("second", [CUBE[1], CUBE[1, :1]], ids=["fixed", "variable"])
def test_rows_with_a_null(second):
    table = to_arrow(pd.DataFrame({"x": [CUBE[0], None, second]}))
    assert table["x"].null_count == 1
    rows = to_numpy(table)
    assert [rows[0].tolist(), rows[1], rows[2].tolist()] == [CUBE[0].tolist(), None, second.tolist()]
    assert to_numpy(table[2:]).tolist() == [second.tolist()]


def test_rays_types_are_read_without_ray():
    def table(metadata):
        extension = {"ARROW:extension:name": "ray.data.arrow_tensor_v2", "ARROW:extension:metadata": metadata}
        field = pa.field("x", pa.large_list(pa.float32()), metadata=extension)
        return pa.table([CUBE.reshape(4, 6).tolist()], schema=pa.schema([field]))

    np.testing.assert_array_equal(to_numpy(table("[2, 3]")), CUBE, strict=True)
    for pickled in (b"(I2\nI3\ntp0\n.", b"\x80\x04K\x02K\x03\x86."):
        with pytest.raises(ValueError, match="pickle"):
            to_pandas(table(pickled))


def test_casting_leaves_the_callers_frame_alone():
    frame = pd.DataFrame({"x": list(CUBE), "n": range(4)}, index=list("dcba"))
    cast = from_pandas(frame, DataType.PANDAS, cast_tensor_columns=True)
    assert (frame["x"].dtype, cast["x"].dtype.name) == (object, "skewless.tensor")
    plain = to_pandas(cast, cast_tensor_columns=True)
    assert (plain["x"].dtype, cast["x"].dtype.name) == (object, "skewless.tensor")
    np.testing.assert_array_equal(plain.loc["c", "x"], CUBE[1])
    assert from_pandas(frame, DataType.ARROW).column_names == list(from_pandas(frame, DataType.NUMPY)) == ["x", "n"]


def test_a_tensor_column_works_in_pandas(tmp_path):
    frame = to_pandas(to_arrow({"x": CUBE, "n": np.arange(4)}))
    assert "float32[2, 3]" in repr(frame)
    np.testing.assert_array_equal(to_numpy(frame[frame.n > 1].sort_values("n", ascending=False))["x"], CUBE[[3, 2]])
    np.testing.assert_array_equal(to_numpy(pd.concat([frame, frame[:1]]))["x"], CUBE[[0, 1, 2, 3, 0]])
    assert frame.reindex([1, 9])["x"].isna().tolist() == [False, True]
    assert (frame["x"].array == frame["x"].array[::-1]).tolist() == [False] * 4 and frame.equals(frame.copy())
    frame.to_parquet(tmp_path / "frame.parquet")
    np.testing.assert_array_equal(to_numpy(pd.read_parquet(tmp_path / "frame.parquet"))["x"], CUBE)
    column = frame["x"].array.copy()
    column[0], column[2:] = None, CUBE[:2]
    assert column[0] is None and np.array_equal(column[3], CUBE[1]) and np.array_equal(frame["x"][0], CUBE[0])


def test_an_index_stays_an_index():
    table = pa.Table.from_pandas(pd.DataFrame({"n": [1, None], "m": [3, 4]}, index=[7, 5]).astype("Int64"))
    assert to_pandas(table).index.tolist() == [7, 5]
    assert list(to_numpy(table)) == ["n", "m"]


def test_missing_integers_lose_no_digit():
    for table in (pa.table({"n": [2**62 + 1, None]}), pl.DataFrame({"n": [2**62 + 1, None]})):
        masked = to_numpy(table)
        assert masked.dtype == np.int64 and masked.tolist() == [2**62 + 1, None]
        assert to_arrow(masked)["__value__"].to_pylist() == [2**62 + 1, None]
    tensors = np.ma.masked_equal([[2**62 + 1, 0]], 0)
    assert to_numpy(to_arrow(tensors)).tolist() == [[2**62 + 1, None]]


@pytest.mark.parametrize(
    ("convert", "words"),
    [
        (lambda: to_pandas([1]), "found list"),
        (lambda: to_pandas({"a": [1]}), "column 'a'"),
        (lambda: to_pandas(np.array(1)), "scalar"),
        (lambda: to_pandas({"a": np.zeros(2), "b": CUBE}), "'a' has 2, 'b' has 4"),
        (lambda: from_pandas(pd.DataFrame(), "arrow"), "DataType"),
        (lambda: from_pandas(pd.DataFrame([[1, 2]], columns=["a", "a"]), DataType.NUMPY), "two columns 'a'"),
        (lambda: to_arrow(pd.DataFrame({"x": [CUBE, CUBE[0]]})), r"column 'x'.*ranks \[2, 3\]"),
    ],
)
def test_bad_batches(convert, words):
    with pytest.raises(ValueError, match=words):
        convert()
