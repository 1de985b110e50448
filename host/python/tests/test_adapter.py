"""Batches as NumPy arrays. The frameworks' are in `peers`."""

import collections
import gc
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from skewless import ArrayDataAdapter, Ragged

TABLE = np.arange(30.0).reshape(10, 3) * (np.arange(30).reshape(10, 3) % 4 > 0)
COLUMNS = dict(zip("abc", TABLE.T, strict=True))
ROWS = np.arange(10)


def batches(*args, **options):
    return list(ArrayDataAdapter(*args, **options).get_numpy_iterator())


@pytest.mark.parametrize(
    "x",
    [
        TABLE,
        TABLE.astype(np.float16),
        TABLE.astype(">f4"),
        TABLE.astype(object),
        np.asfortranarray(TABLE),
        pd.DataFrame(TABLE),
        pd.DataFrame(COLUMNS).astype({"a": int, "b": "float32", "c": "Int16"}),
        pd.DataFrame(COLUMNS).convert_dtypes(dtype_backend="pyarrow").astype({"a": "double[pyarrow]"}),
        pd.Series(list(TABLE)),
        pl.DataFrame(COLUMNS),
        pl.Series(TABLE),
        pa.table(COLUMNS),
        pa.concat_tables([pa.table(COLUMNS)[:3], pa.table(COLUMNS)[3:]]),
        pa.record_batch(COLUMNS),
        pa.FixedShapeTensorArray.from_numpy_ndarray(TABLE),
        scipy.sparse.coo_matrix(TABLE),
        scipy.sparse.csr_array(TABLE),
        scipy.sparse.csc_matrix(TABLE),
        scipy.sparse.lil_array(TABLE),
    ],
    ids=lambda x: type(x).__name__,
)
def test_each_kind_of_array(x):
    found = batches(x, ROWS, batch_size=4, shuffle=True, seed=3)
    assert [len(rows) for _, rows in found] == [4, 4, 2]
    for batch, rows in found:
        np.testing.assert_array_equal(batch, TABLE[rows].astype(np.float32), strict=True)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint16, np.int32, np.int64, np.uint64, "U2", complex])
def test_other_types_stay(dtype):
    np.testing.assert_array_equal(batches(ROWS.astype(dtype))[0], ROWS.astype(dtype), strict=True)


def test_integers_among_objects_lose_no_digit():
    assert batches(np.array([2**62 + 1], object))[0].tolist() == [2**62 + 1]


def test_a_series_is_a_column():
    for series in (pd.Series(ROWS), pl.Series(ROWS), pd.Series(ROWS, dtype="category"), pd.Series(ROWS, dtype="Int64")):
        np.testing.assert_array_equal(batches(series)[0], ROWS[:, None], strict=True)
    assert batches(pa.array(ROWS))[0].shape == (10,)
    assert batches(pd.Series(["a", "b"]))[0].tolist() == [["a"], ["b"]]


def test_ragged_rows_are_padded_and_duplicates_summed():
    rows = [[1, 2], [], [3], [4, 5, 6]]
    for x in (Ragged(np.arange(1, 7), [2, 0, 1, 3]), pa.array(rows), pl.Series(rows), pd.Series(rows)):
        assert [batch.tolist() for batch in batches(x, batch_size=2)] == [[[1, 2], [0, 0]], [[3, 0, 0], [4, 5, 6]]]
    assert batches(scipy.sparse.coo_matrix(([1, 2], ([0, 0], [1, 1])), (1, 2)))[0].tolist() == [[0, 3]]


def test_a_source_is_shared_and_kept_alive():
    x = np.zeros((4, 100_000), np.float32)
    iterator = ArrayDataAdapter(x, batch_size=2).get_numpy_iterator()
    x += 1
    del x
    gc.collect()
    assert [batch.sum() for batch in iterator] == [200_000, 200_000]
    assert batches(np.ones((2,) + (1,) * 10))[0].shape == (2,) + (1,) * 10


@given(st.integers(0, 40), st.integers(1, 12), st.sampled_from([False, True, "batch"]), st.booleans())
def test_an_epoch_has_each_row_once(rows, size, shuffle, drop_last):
    adapter = ArrayDataAdapter(np.arange(rows), batch_size=size, shuffle=shuffle, seed=1, drop_last=drop_last)
    found, kept = [batch.tolist() for batch in adapter.get_numpy_iterator()], rows - drop_last * (rows % size)
    in_order = [list(range(start, min(start + size, kept))) for start in range(0, kept, size)]
    assert list(map(len, found)) == list(map(len, in_order))
    assert len(set().union(*found)) == kept
    assert shuffle is True or (list(map(sorted, found)) if shuffle else found) == in_order
    assert (adapter.num_batches, adapter.partial_batch_size) == (len(found), kept % size or None)
    assert adapter.has_partial_batch == bool(kept % size)


def test_the_batch_size():
    sizes = [
        ArrayDataAdapter(ROWS, **options).batch_size for options in ({}, {"steps": 3}, {"steps": 3, "batch_size": 7})
    ]
    assert sizes == [32, 4, 7]


def test_the_seed_and_the_epoch_fix_the_order():
    def order(adapter):
        return np.concatenate(list(adapter.get_numpy_iterator())).tolist()

    adapter = ArrayDataAdapter(np.arange(100), shuffle=True, seed=7)
    first, saved, second = order(adapter), pickle.dumps(adapter), order(adapter)
    assert first != second == order(pickle.loads(saved))
    adapter.epoch = 0
    assert order(adapter) == first != order(ArrayDataAdapter(np.arange(100), shuffle=True, seed=8))
    seeds = [np.random.seed(seed) or ArrayDataAdapter(ROWS, shuffle=True).seed for seed in (1, 1, 2)]
    assert seeds[0] == seeds[1] != seeds[2]


def test_structures_survive():
    Pair = collections.namedtuple("Pair", "left right")
    x = {"z": ROWS, 1.5: Pair(ROWS + 1, None), "a": [ROWS + 2, ()]}
    [(found, y, weights)] = batches(x, {"b": ROWS + 3, "a": None}, ROWS / 2)
    assert list(found) == ["z", 1.5, "a"] and found[1.5].right is None and found["a"][1] == ()
    assert [found["z"][0], found[1.5].left[0], found["a"][0][0], y["b"][0], weights["b"][1]] == [0, 1, 2, 3, 0.5]
    assert weights["a"] is None
    [(_, _, weights)] = batches(ROWS, {"a": ROWS, "b": ROWS}, {"b": ROWS + 1, "a": ROWS})
    assert (weights["a"][0], weights["b"][0]) == (0, 1)
    assert [type(batches(x)[0]) for x in (ROWS, {"x": ROWS}, [ROWS])] == [np.ndarray, dict, tuple]


@pytest.mark.parametrize(
    "y", [np.array([0, 1, 2]), np.array([[0.5], [1.2], [2.5]]), np.eye(3), scipy.sparse.eye(3), pd.Series([0, 1, 2])]
)
def test_class_weights(y):
    assert batches(ROWS[:3], y, class_weight={0: 0.5, np.int8(2): 4})[0][2].tolist() == [0.5, 1, 4]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"x": "text"}, ValueError, "^x: expected an array"),
        ({"y": {"a": [1]}}, ValueError, r"^y\['a'\]\[0\]: expected an array"),
        ({"x": None}, ValueError, "no array"),
        ({"x": np.float32(1)}, ValueError, "scalar"),
        ({"y": [ROWS, ROWS[:9]]}, ValueError, r"x has 10, y\[0\] has 10, y\[1\] has 9"),
        ({"x": pd.DataFrame({"a": [1], "b": ["text"]})}, ValueError, "column 'b'"),
        ({"x": pd.Series([1, None], dtype="Int64")}, ValueError, "missing"),
        ({"x": pl.DataFrame({"a": [1, None]})}, ValueError, "null"),
        ({"x": np.zeros(3, "M8[s]")}, TypeError, "datetime64"),
        ({"batch_size": -1}, ValueError, "batch_size is -1"),
        ({"batch_size": 2.0}, TypeError, "integer for batch_size"),
        ({"steps": 0}, ValueError, "steps is 0"),
        ({"seed": 2**64}, ValueError, "seed"),
        ({"shuffle": "yes"}, ValueError, "shuffle"),
        ({"sample_weight": ROWS}, ValueError, "no y"),
        ({"class_weight": {0: 1}}, ValueError, "no y"),
        ({"y": ROWS, "sample_weight": ROWS - 1.0}, ValueError, "row 0 has the weight -1"),
        ({"y": ROWS, "sample_weight": ROWS, "class_weight": {}}, ValueError, "both"),
        ({"y": [ROWS], "sample_weight": []}, ValueError, "for each array of y"),
        ({"y": [ROWS], "sample_weight": TABLE}, ValueError, "y is nested"),
        ({"y": [ROWS], "class_weight": {0: 1}}, ValueError, "y is nested"),
        ({"y": ROWS, "class_weight": {"invalid": 1}}, ValueError, "'invalid'"),
        ({"y": ROWS, "class_weight": {0: np.nan}}, ValueError, "NaN"),
        ({"y": ROWS, "class_weight": [1, 2]}, TypeError, "dict"),
        ({"y": ROWS.astype(str), "class_weight": {0: 1}}, ValueError, "real numbers"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        ArrayDataAdapter(**{"x": ROWS, **options})
