"""Specs of NumPy arrays. The frameworks' are in `peers`."""

import pickle

import numpy as np
import pytest

from skewless import TensorSpec, TypeSpec


def test_dimensions():
    spec = TensorSpec("b, h,3", h=np.int64(2), dtype=np.float32, framework="np")
    assert (spec.shape, spec.full_shape, spec.type) == (("b", 2, 3), (1, 2, 3), np.ndarray)
    np.testing.assert_array_equal(spec.fill(7), np.full((1, 2, 3), 7, np.float32), strict=True)
    spec.validate(np.zeros((0, 2, 3), np.float32))
    TensorSpec("").validate(np.array(1))
    assert TensorSpec("b", b=None).shape == ("b",)
    assert [spec.rdrop(n).full_shape for n in range(4)] == [(1, 2, 3), (1, 2), (1,), ()]
    assert spec.append(TensorSpec("w", w=5)).fill().shape == (1, 2, 3, 5)
    assert pickle.loads(pickle.dumps(spec)) == spec and spec.shape == ("b", 2, 3)


def test_equality():
    assert TensorSpec("b,h", h=2, framework="np") == TensorSpec("b,2")
    assert len({TensorSpec("b", dtype=np.float32), TensorSpec("b", dtype=np.dtype("f4"))}) == 1
    assert TensorSpec("a") != TensorSpec("b") != TensorSpec("b", dtype=np.dtype(float)) != "b"
    assert TypeSpec(int) == TypeSpec(int) != TypeSpec(str)


def test_a_name_has_one_size_across_tensors():
    x, y = TensorSpec("batch, 2"), TensorSpec("batch")
    TensorSpec.validate_all([(x, np.zeros((3, 2))), (y, np.zeros(3))])
    with pytest.raises(ValueError, match="had 3 in an earlier tensor"):
        TensorSpec.validate_all([(x, np.zeros((3, 2))), (y, np.zeros(4))])


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: TensorSpec("b,b"), "b"),
        (lambda: TensorSpec("a b"), "a b"),
        (lambda: TensorSpec("b", h=1), "h"),
        (lambda: TensorSpec("b", b=0), "at least 1"),
        (lambda: TensorSpec("b", b=1.5), "integer"),
        (lambda: TensorSpec("b", framework="mxnet"), "mxnet"),
        (lambda: TensorSpec("b").rdrop(2), "2"),
        (lambda: TensorSpec("b", b=2).append(TensorSpec("b")), "b"),
        (lambda: TensorSpec("b").fill(), "framework"),
        (lambda: TensorSpec("b,3").validate(np.zeros((1, 7))), r"\(b, 3\), found \(1, 7\)"),
        (lambda: TensorSpec("b").validate(np.zeros((1, 7))), r"found \(1, 7\)"),
        (lambda: TensorSpec("b").validate([1]), "found list"),
        (lambda: TensorSpec("b", dtype=np.dtype("f4")).validate(np.zeros(1)), "found float64"),
        (lambda: TypeSpec(int).validate("1"), "str"),
    ],
)
def test_mistakes(act, words):
    with pytest.raises(ValueError, match=words):
        act()


def test_a_negative_drop_raises_what_rllib_raises():
    with pytest.raises(AssertionError, match="at least 0"):
        TensorSpec("b").rdrop(-1)
