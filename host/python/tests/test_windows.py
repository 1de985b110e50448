"""Windows against SciPy's."""

import numpy as np
import pytest
import scipy.signal

from skewless import windows

PARAMETERS = {
    "exponential": {"tau": 2.78},
    "gaussian": {"std": 1.92},
    "general_cosine": {"a": [0.46, 0.23, 0.31]},
    "general_hamming": {"alpha": 0.8},
    "kaiser": {"beta": 100},
}


@pytest.mark.parametrize("sym", [True, False])
@pytest.mark.parametrize("name", sorted(set(windows.__all__) - {"get_window"}))
def test_each_window(name, sym):
    for size in (0, 1, 2, 3, 4, 5, 64, 4096):
        window, parameters = getattr(windows, name), PARAMETERS.get(name, {})
        exact = window(size, sym=sym, dtype=np.float64, **parameters)
        np.testing.assert_allclose(exact, getattr(scipy.signal.windows, name)(size, sym=sym, **parameters), atol=1e-13)
        np.testing.assert_array_equal(window(size, sym=sym, **parameters), exact.astype(np.float32), strict=True)
        assert not sym or exact.tolist() == exact[::-1].tolist()


def test_other_arguments():
    np.testing.assert_allclose(windows.exponential(8, center=3, sym=False), np.exp(-abs(np.arange(8) - 3)), 1e-7)
    tukey = windows.get_window("tukey", 9, sym=True, alpha=0.3)
    np.testing.assert_allclose(tukey, scipy.signal.windows.tukey(9, 0.3), 1e-7)
    assert windows.kaiser(3, beta=1000, device="cpu", requires_grad=False).tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: windows.hann(-1), ValueError),
        (lambda: windows.hann(2.5), TypeError),
        (lambda: windows.hann(3, dtype=np.float16), ValueError),
        (lambda: windows.hann(3, dtype="nonsense"), ValueError),
        (lambda: windows.hann(3, device="cuda:0"), ValueError),
        (lambda: windows.hann(3, requires_grad=True), ValueError),
        (lambda: windows.hann(3, periodic=True), TypeError),
        (lambda: windows.exponential(3, tau=0), ValueError),
        (lambda: windows.exponential(3, center=1), ValueError),
        (lambda: windows.gaussian(3, std=np.nan), ValueError),
        (lambda: windows.kaiser(1, beta=-5), ValueError),
        (lambda: windows.general_cosine(3, a=None), TypeError),
        (lambda: windows.general_cosine(3, a=[]), ValueError),
        (lambda: windows.get_window("han", 3, sym=True), ValueError),
        (lambda: windows.get_window("hann", 3), TypeError),
    ],
)
def test_bad_arguments(make, error):
    with pytest.raises(error):
        make()
