//! Every window against SciPy, symmetric and periodic, in f64 and f32.

use std::fs::File;
use std::io::{BufReader, Read};

use serde_json::{Value, json};
use skewless_core::window::{Parameters, Window};
use skewless_tests::python;

/// Writes the values of each case at each length, symmetric and then periodic, as f64.
const SCRIPT: &str = "
import json, sys
from scipy.signal import windows

windows.povey = lambda M, sym: windows.hann(M, sym).clip(0) ** 0.85
cases, lengths = json.loads(sys.argv[2])
with open(sys.argv[1], 'wb') as out:
    for name, given in cases:
        given = {'a' if key == 'coefficients' else key: value for key, value in given.items()}
        for length in lengths:
            for sym in [False] if 'center' in given else [True, False]:
                out.write(getattr(windows, name)(length, sym=sym, **given).astype('<f8').tobytes())
";

/// The windows with parameters, over a grid that includes PyTorch's.
fn grid() -> Vec<(&'static str, Value)> {
    let mut cases = Vec::new();
    let mut vary =
        |name, key: &str, values: &[f64]| cases.extend(values.iter().map(|value| (name, json!({key: value}))));
    vary("exponential", "tau", &[0.5, 1.0, 2.5, 2.78, 3.7, 10.0, 43.5, 99.0, 1e4]);
    vary("gaussian", "std", &[0.1, 1.0, 1.2, 1.92, 2.1, 3.9, 4.5, 10.0, 700.0]);
    vary("kaiser", "beta", &[0.0, 0.5, 2.0, 7.8, 12.0, 19.9, 20.1, 30.0, 35.0, 41.2, 89.0, 100.0, 700.0]);
    vary("general_hamming", "alpha", &[-0.3, 0.05, 0.23, 0.5, 0.54, 0.8, 0.9, 1.0]);
    vary("tukey", "alpha", &[-1.0, 0.0, 0.01, 0.25, 0.5, 0.9, 1.0, 2.0]);
    for (center, tau) in [(4.0, 0.5), (8.0, 2.5), (16.0, 43.5), (20.0, 3.7), (62.0, 99.0), (0.0, 300.0), (-2.5, 3.0)] {
        cases.push(("exponential", json!({"center": center, "tau": tau})));
    }
    for (p, sig) in [(0.1, 2.0), (0.5, 0.3), (1.0, 7.0), (1.5, 700.0), (4.0, 50.0), (300.0, 1000.0)] {
        cases.push(("general_gaussian", json!({"p": p, "sig": sig})));
    }
    let sums: [&[f64]; 8] = [
        &[0.5],
        &[0.5, 0.5],
        &[0.46, 0.54],
        &[0.54, 0.46],
        &[0.46, 0.23, 0.31],
        &[0.1, 0.8, 0.05, 0.05],
        &[0.2; 5],
        &[0.025; 40],
    ];
    cases.extend(sums.map(|coefficients| ("general_cosine", json!({"coefficients": coefficients}))));
    cases
}

/// The grid, and every other window.
fn all_cases() -> Vec<(&'static str, Value)> {
    let mut cases = grid();
    let plain: Vec<_> = Window::names().filter(|name| cases.iter().all(|case| case.0 != *name)).collect();
    cases.extend(plain.into_iter().map(|name| (name, json!({}))));
    cases
}

/// Returns the largest errors in f64 and f32.
fn compare(cases: &[(&str, Value)], lengths: &[usize]) -> [f64; 2] {
    let file = tempfile::NamedTempFile::new().unwrap();
    python(SCRIPT, [file.path().to_str().unwrap(), &json!([cases, lengths]).to_string()]);
    let mut scipy = BufReader::new(File::open(&file).unwrap());

    let mut worst = [0.0; 2];
    for (name, given) in cases {
        let coefficients: Option<Vec<f64>> = serde_json::from_value(given["coefficients"].clone()).unwrap();
        let mut parameters = Parameters::default();
        parameters.coefficients = coefficients.as_deref();
        let Parameters { alpha, beta, center, p, sig, std, tau, .. } = &mut parameters;
        [*alpha, *beta, *center, *p, *sig, *std, *tau] =
            ["alpha", "beta", "center", "p", "sig", "std", "tau"].map(|key| given[key].as_f64());

        for (&len, symmetric) in lengths.iter().flat_map(|len| [(len, true), (len, false)]) {
            if symmetric && parameters.center.is_some() {
                continue;
            }
            let window = Window::from_name(name, symmetric, parameters).unwrap();
            let (mut wide, mut narrow, mut expected) = (vec![f64::NAN; len], vec![f32::NAN; len], vec![[0; 8]; len]);
            window.fill(&mut wide);
            window.fill(&mut narrow);
            scipy.read_exact(expected.as_flattened_mut()).unwrap();
            for index in 0..len {
                let expected = f64::from_le_bytes(expected[index]);
                let errors = [(wide[index] - expected).abs(), (f64::from(narrow[index]) - expected).abs()];
                let is_close = errors[0] <= 1e-12 && errors[1] <= f32::EPSILON.into();
                assert!(is_close, "{window:?} {given} errs by {errors:?} at {index} of {len}");
                assert!(!symmetric || wide[index].to_bits() == wide[len - 1 - index].to_bits());
                worst = [errors[0].max(worst[0]), errors[1].max(worst[1])];
            }
        }
    }
    assert_eq!(scipy.read(&mut [0]).unwrap(), 0, "SciPy gave more values");
    worst
}

/// `SKEWLESS_EVERY_LENGTH=1` leaves out no length up to 4,097, which takes several minutes.
#[test]
fn windows_match_scipy() {
    let is_special = |len: usize| len <= 130 || [len - 1, len, len + 1].iter().any(|len| len.is_power_of_two());
    let every_length = std::env::var_os("SKEWLESS_EVERY_LENGTH").is_some();
    let lengths: Vec<usize> = (0..=4097).filter(|&len| every_length || is_special(len) || len % 199 == 2).collect();
    // Each part's values pass through a file.
    for part in lengths.chunks(200) {
        println!("lengths to {}: largest errors {:?}", part[part.len() - 1], compare(&all_cases(), part));
    }
}
