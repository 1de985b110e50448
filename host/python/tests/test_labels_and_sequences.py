"""One-hot labels, widths, nested containers, and ragged and padded sequences."""

import collections

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import skewless
from skewless import ArgsKwargs, Padded, Ragged, convert_recursive, get_width, to_categorical


@pytest.mark.parametrize("shape", [(), (0,), (3,), (3, 1), (2, 3, 4), (1,) * 10])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float16, np.float64])
def test_one_hot(shape, dtype):
    labels = np.random.default_rng(0).integers(0, 5, shape)
    np.testing.assert_array_equal(
        to_categorical(labels.astype(dtype).T, 5), np.eye(5, dtype="f4")[labels.T], strict=True
    )


def test_classes_and_smoothing():
    assert to_categorical(np.array([255], np.uint8)).shape == (1, 256)
    assert to_categorical([3], 10**6).sum() == 1
    np.testing.assert_allclose(to_categorical(0, 3, label_smoothing=0.3), [0.7, 0.15, 0.15])
    np.testing.assert_allclose(to_categorical(0, 3, label_smoothing=0.3, smooth_over="all_classes"), [0.8, 0.1, 0.1])


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ([-1], {"n_classes": 3}),
        ([0.5], {}),
        ([3], {"n_classes": 3}),
        ([], {}),
        ([0], {"n_classes": 0}),
        ([0], {"label_smoothing": 0.01}),
        ([0, 4], {"label_smoothing": 0.8}),
        ([0, 4], {"label_smoothing": np.nan}),
        ([0, 4], {"label_smoothing": -0.1}),
        ([0, 4], {"smooth_over": "keras"}),
    ],
)
def test_bad_labels(labels, options):
    with pytest.raises(ValueError):
        to_categorical(labels, **options)


def test_widths():
    cube = np.zeros((4, 2, 3))
    values = [
        np.array(7),
        np.array([1, 4]),
        cube,
        [cube, np.zeros(1)],
        [],
        Ragged(cube, [9]),
        Ragged(cube, [4]).to_padded(),
    ]
    assert [get_width(value) for value in values] == [0, 5, 3, 3, 0, 6, 3]
    assert get_width(cube, dim=1) == 2
    for bad in (3, "text", {"a": cube}, np.array([np.nan])):
        with pytest.raises(ValueError):
            get_width(bad)


def test_array_modules():
    assert skewless.get_array_module(np.zeros(1)) is np
    assert [skewless.is_numpy_array(np.zeros(1)), skewless.is_numpy_array([0])] == [True, False]
    assert not skewless.is_cupy_array(np.zeros(1))
    with pytest.raises(ValueError, match="found int"):
        skewless.get_array_module(0)


def test_recursive_conversion():
    def doubled(value):
        return convert_recursive(lambda item: isinstance(item, int) or item == [0], lambda item: item * 2, value)

    Point = collections.namedtuple("Point", "x y")
    assert doubled({(1, "a"): [2, [0], Point(3, "b")]}) == {(2, "a"): [4, [0, 0], Point(6, "b")]}
    assert doubled(Point(1, 2)).y == 4
    call = doubled(ArgsKwargs((1, [2]), {"k": 3}))
    assert call == ArgsKwargs((2, [4]), {"k": 6}) == ArgsKwargs.from_items(call.items())
    assert (list(call.keys()), list(call.values())) == ([0, 1, "k"], [2, [4], 6])
    with pytest.raises(ValueError, match="both become 2"):
        doubled({1: "a", 2.0: "b"})


def test_padding_sorts_as_thinc_does():
    padded = Ragged(np.arange(1, 8), [2, 3, 2, 0]).to_padded()
    assert padded.data.tolist() == [[3, 6, 1, 0], [4, 7, 2, 0], [5, 0, 0, 0]]
    assert [padded.indices.tolist(), padded.size_at_t.tolist(), len(padded)] == [[1, 2, 0, 3], [3, 3, 1], 4]
    assert not np.shares_memory(padded.copy().data, padded.data)


def lists(ragged):
    return [sequence.tolist() for sequence in ragged.to_list()]


@given(st.lists(st.integers(0, 4), min_size=1, max_size=6), st.data())
def test_indexing_keeps_sequences_whole(lengths, data):
    sequences = [np.random.default_rng(seed).random((length, 2, 3)) for seed, length in enumerate(lengths)]
    ragged, position = Ragged.from_sequences(sequences), st.integers(-len(lengths), len(lengths) - 1)
    index = data.draw(position | st.slices(len(lengths)) | st.lists(position, min_size=1, max_size=4))
    chosen = np.arange(len(lengths))[index].reshape(-1)
    assert lists(ragged[index]) == [sequences[number].tolist() for number in chosen]
    padded = ragged.to_padded()
    assert lists(padded.to_ragged()) == lists(ragged)
    assert lists(padded[index].to_ragged()) == [sequences[number].tolist() for number in sorted(padded.indices[chosen])]


def test_lengths_are_checked_at_first_use():
    for lengths in ([1], [3, -1], [1.5, 0.5], [[2]]):
        ragged = Ragged(np.zeros((2, 5)), lengths)
        assert get_width(ragged) == 5
        with pytest.raises(ValueError):
            ragged[0]
    padded = Padded(np.zeros((2, 1, 5)), np.zeros(2), np.array([1, 0]), np.array([0, 1]))
    assert get_width(padded) == 5
    with pytest.raises(ValueError):
        padded[0]
    assert [len(part.data) for part in Ragged(np.zeros(3), [1, 2])] == [1, 2]


def test_size_at_t_must_follow_from_the_lengths():
    def padded(size_at_t):
        return Padded(np.zeros((2, 2, 1)), np.array(size_at_t), np.array([1, 1]), np.array([1, 0]))

    assert padded([2, 0]).to_ragged().lengths.tolist() == [1, 1]
    with pytest.raises(ValueError, match="size_at_t is 1 at step 1, but the lengths give 0"):
        padded([2, 1]).to_ragged()
    with pytest.raises(ValueError, match="size_at_t has 1 entries, but the data has 2 time steps"):
        padded([2]).to_ragged()
