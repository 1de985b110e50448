//! Single results against SciPy and scikit-learn.

use skewless_core::categorical::{balanced_weights, count_classes};
use skewless_core::window::Window;
use skewless_tests::python;

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f64>, script: &str) {
    let expected: Vec<f64> = python(script, [""; 0]).split_whitespace().map(|word| word.parse().unwrap()).collect();
    let found = Vec::from_iter(found);
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.into_iter().zip(expected) {
        assert!((found - expected).abs() <= 1e-12, "{found} is not {expected}");
    }
}

#[test]
fn balanced_weights_are_those_of_scikit_learn() {
    let mut counts = [0; 4];
    count_classes(&Vec::from_iter((0..1000u32).map(|n| (n * n % 11).min(3).max(n % 3))), &mut counts).unwrap();
    let script = "
import numpy as np
from sklearn.utils import compute_class_weight
y = [max(min(n * n % 11, 3), n % 3) for n in range(1000)]
print(*compute_class_weight('balanced', classes=np.arange(4), y=y))";
    assert_close(balanced_weights(&counts, Vec::new()).unwrap().into_storage(), script);
}

#[test]
fn kaiser_stays_right_where_scipy_overflows() {
    let script = "
import numpy as np
from scipy.special import i0e
t = np.arange(-1000, 1001) / 1000
r = np.sqrt(1 - t * t)
for beta in 720, 5000, 1e6:
    print(*(i0e(beta * r) / i0e(beta) * np.exp(-beta * t * t / (1 + r))))";
    assert_close([720.0, 5000.0, 1e6].into_iter().flat_map(|beta| Window::kaiser(beta).unwrap().iter(2001)), script);
}

#[test]
fn gain_and_bandwidth_are_the_scalings_of_a_periodogram() {
    let script = "
import numpy as np
from scipy.signal import get_window, periodogram
for window in 'flattop', ('kaiser', 8.6):
    at_0_hz = lambda scaling: periodogram(np.ones(401), 401, window, detrend=False, scaling=scaling)[1][0]
    print(get_window(window, 401).mean(), at_0_hz('spectrum') / at_0_hz('density'))";
    let windows = [Window::flattop(), Window::kaiser(8.6).unwrap()].map(Window::periodic);
    assert_close(windows.iter().flat_map(|w| [w.coherent_gain(401), w.noise_bandwidth(401)]).flatten(), script);
}
