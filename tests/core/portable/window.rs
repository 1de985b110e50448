use skewless_core::window::{Parameters, Window, WindowError, WindowErrorKind as Kind};

use super::{assert_fails, assert_spells};

fn named(
    name: &str,
    symmetric: bool,
    set: impl FnOnce(&mut Parameters<'static>),
) -> Result<Window<'static>, WindowError> {
    let mut parameters = Parameters::default();
    set(&mut parameters);
    Window::from_name(name, symmetric, parameters)
}

/// Each window, symmetric, at its defaults where it has them.
fn every_window() -> impl Iterator<Item = Window<'static>> {
    Window::names().map(|name| match name {
        "general_cosine" => named(name, true, |given| given.coefficients = Some(&[0.46, 0.23, 0.31])).unwrap(),
        "general_gaussian" => named(name, true, |given| (given.p, given.sig) = (Some(1.5), Some(7.0))).unwrap(),
        _ => named(name, true, |_| ()).unwrap(),
    })
}

#[track_caller]
fn assert_values(window: Window, expected: &[f64], tolerance: f64) {
    for (index, (found, expected)) in window.iter::<f64>(expected.len()).zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "{window:?} is {found} at {index}, not {expected}");
    }
}

suite!(
    fn small_windows_have_their_textbook_values() {
        assert_values(Window::hann(), &[0.0, 0.75, 0.75, 0.0], 1e-15);
        assert_values(Window::hamming(), &[0.08, 0.54, 1.0, 0.54, 0.08], 1e-15);
        assert_values(Window::blackman(), &[0.0, 0.34, 1.0, 0.34, 0.0], 1e-15);
        assert_values(Window::nuttall(), &[0.0003628, 0.2269824, 1.0, 0.2269824, 0.0003628], 1e-15);
        assert_values(Window::bartlett(), &[0.0, 0.4, 0.8, 0.8, 0.4, 0.0], 1e-15);
        assert_values(Window::triang(), &[0.25, 0.75, 0.75, 0.25], 0.0);
        assert_values(Window::cosine(), &[0.5, 1.0, 0.5], 1e-15);
        assert_values(Window::tukey(0.5).unwrap(), &[0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0], 0.0);
        assert_values(Window::gaussian(1.0).unwrap(), &[0.606_530_659_712_633, 1.0, 0.606_530_659_712_633], 1e-15);
        assert_values(Window::exponential_at(0.0, core::f64::consts::LOG2_E).unwrap(), &[1.0, 0.5, 0.25], 1e-15);
    }

    fn lengths_0_and_1_are_the_same_for_every_window() {
        let off_center = Window::exponential_at(5.0, 1.0).unwrap();
        for window in every_window().flat_map(|window| [window, window.periodic()]).chain([off_center]) {
            window.fill::<f32>(&mut []);
            assert!(window.iter::<f32>(0).next().is_none() && window.iter::<f64>(1).eq([1.0]), "{window:?}");
        }
    }

    fn symmetric_windows_are_symmetric_bit_for_bit() {
        for (window, len) in every_window().flat_map(|window| [2, 7, 64].map(|len| (window, len))) {
            let bits = window.iter(len).map(f32::to_bits);
            assert!(window.is_symmetric() && bits.clone().eq(bits.rev()), "{window:?}");
        }
    }

    fn a_periodic_window_is_a_longer_symmetric_one_cut_short() {
        for (window, len) in every_window().flat_map(|window| [2, 5, 8].map(|len| (window, len))) {
            assert!(window.periodic().iter::<f64>(len).eq(window.iter::<f64>(len + 1).take(len)), "{window:?}");
        }
        // TensorFlow gives the symmetric 0, 1, 0 here.
        assert_values(Window::hann().periodic(), &[0.0, 0.75, 0.75], 1e-15);
    }

    fn iterating_filling_and_applying_give_the_same_bits() {
        let off_center = Window::exponential_at(1.0, 2.78).unwrap();
        for window in every_window().flat_map(|window| [window, window.periodic()]).chain([off_center]) {
            for len in 0..=7 {
                let (mut table, mut signal) = ([f32::NAN; 7], [0.3f32; 7]);
                window.fill(&mut table[..len]);
                window.apply(&mut signal[..len]);
                assert!(window.iter::<f32>(len).eq(table[..len].iter().copied()), "{window:?}");
                assert_eq!(signal[..len], table.map(|weight| 0.3 * weight)[..len]);
            }
        }
    }

    fn the_longest_window_does_not_overflow() {
        for window in every_window().flat_map(|window| [window, window.periodic()]) {
            let values = window.iter::<f64>(usize::MAX);
            let (middle, last) = (values.clone().nth(usize::MAX / 2).unwrap(), values.clone().next_back().unwrap());
            assert!(middle > 0.5 && middle < 1.001 && last.is_finite(), "{window:?}");
        }
    }

    fn the_defaults_are_those_of_pytorch() {
        let defaults =
            [Window::exponential(1.0), Window::gaussian(1.0), Window::kaiser(12.0), Window::general_hamming(0.54)];
        for window in defaults.map(Result::unwrap) {
            assert!(named(window.name(), true, |_| ()).unwrap().iter::<f64>(6).eq(window.iter::<f64>(6)));
        }
        assert!(every_window().map(|window| window.name()).eq(Window::names()));
    }

    fn parameters_outside_their_range_are_named() {
        assert_fails(Window::exponential(-1.0), "tau must be above 0, not -1.0");
        assert_fails(Window::exponential_at(1.0, 0.0), "tau must be above 0, not 0.0");
        assert_fails(Window::gaussian(-1.0), "std must be above 0, not -1.0");
        assert_fails(Window::gaussian(0.0), "std must be above 0, not 0.0");
        assert_fails(Window::kaiser(-5.0), "beta must be 0 or more, not -5.0");
        assert_fails(Window::general_gaussian(1.0, 0.0), "sig must be above 0, not 0.0");
        assert_fails(Window::general_cosine(&[]), "a cosine sum needs at least one coefficient");
        assert_fails(Window::general_cosine(&[2e38, -2e38]), "the window would overflow with -2e38 in coefficients");
        assert_fails(Window::general_hamming(1e300), "the window would overflow with 1e300 in alpha");
    }

    fn no_parameter_may_be_nan_or_infinite() {
        for (bad, shown) in [(f64::NAN, "NaN"), (f64::INFINITY, "inf"), (f64::NEG_INFINITY, "-inf")] {
            let coefficients = [0.5, bad];
            for (name, window) in [
                ("tau", Window::exponential(bad)),
                ("center", Window::exponential_at(bad, 1.0)),
                ("std", Window::gaussian(bad)),
                ("beta", Window::kaiser(bad)),
                ("alpha", Window::general_hamming(bad)),
                ("alpha", Window::tukey(bad)),
                ("p", Window::general_gaussian(bad, 1.0)),
                ("sig", Window::general_gaussian(1.0, bad)),
                ("coefficients", Window::general_cosine(&coefficients)),
            ] {
                assert_eq!(window.unwrap_err().kind(), Kind::NonFinite);
                assert_spells(window.unwrap_err(), &[name, " must be finite, not ", shown]);
            }
        }
    }

    fn a_named_window_takes_only_its_own_parameters() {
        assert_eq!(named("hanning", true, |_| ()).unwrap_err().kind(), Kind::UnknownName);
        assert_fails(named("hann", true, |given| given.beta = Some(1.0)), "the hann window takes no `beta`");
        assert_fails(named("general_cosine", true, |_| ()), "the general_cosine window needs `coefficients`");
        let message = "a symmetric window cannot have a center (1.0); leave it out, or make it periodic";
        assert_fails(named("exponential", true, |given| given.center = Some(1.0)), message);
        assert_eq!(named("exponential", false, |given| given.center = Some(1.0)).unwrap().iter(9).nth(1), Some(1.0));
    }

    fn kaiser_is_right_in_f32_and_finite_at_any_beta() {
        let mut three = [0.0f32; 3];
        Window::kaiser(7.8).unwrap().fill(&mut three);
        assert!((three[0] - 0.0028194).abs() < 5e-8 && three[1..] == [1.0, three[0]]);
        assert_values(Window::kaiser(0.0).unwrap(), &[1.0; 4], 0.0);
        for beta in [5e-324, 20.0, 20.000_000_000_000_004, 89.0, 713.0, 720.0, 1e6, 1e160, f64::MAX] {
            let window = Window::kaiser(beta).unwrap();
            assert!(window.iter::<f64>(9).all(|value| (0.0..=1.0).contains(&value)), "{beta}");
            assert_eq!(window.iter(9).nth(4), Some(1.0f32));
        }
    }

    fn extreme_parameters_give_finite_windows() {
        for (x, y) in [(5e-324, 5e-324), (5e-324, f64::MAX), (f64::MAX, 5e-324), (f64::MAX, 1.0), (f64::MAX, f64::MAX)]
        {
            let windows =
                [Window::general_gaussian(x, y), Window::exponential_at(-x, y), Window::gaussian(x), Window::tukey(x)];
            for window in windows.map(Result::unwrap) {
                assert!(window.iter::<f64>(5).all(|value| (0.0..=1.0).contains(&value)), "{window:?} {x} {y}");
            }
        }
    }

    fn gain_and_bandwidth_follow_from_the_coefficients() {
        // For a periodic a - b cos, the gain is a and the bandwidth 1 + b^2 / (2 a^2).
        let hamming = 1.0 + 0.46 * 0.46 / (2.0 * 0.54 * 0.54);
        for (window, gain, bandwidth) in
            [(Window::boxcar(), 1.0, 1.0), (Window::hann(), 0.5, 1.5), (Window::hamming(), 0.54, hamming)]
        {
            assert!((window.periodic().coherent_gain(64).unwrap() - gain).abs() < 1e-14);
            assert!((window.periodic().noise_bandwidth(64).unwrap() - bandwidth).abs() < 1e-14);
        }
        assert_eq!((Window::hann().coherent_gain(0), Window::hann().noise_bandwidth(2)), (None, None));
    }

    fn every_machine_computes_the_released_bits() {
        // FNV-1a over the f64 bits. A change here changes the plans that users' pipelines compile to.
        let windows = every_window().chain(Window::kaiser(100.0)).flat_map(|window| [window, window.periodic()]);
        let values = windows.flat_map(|window| window.iter::<f64>(100));
        let bytes = values.flat_map(f64::to_le_bytes);
        let digest =
            bytes.fold(0xCBF2_9CE4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
        assert_eq!(digest, 0x3B08_F10D_3B32_2658, "{digest:#X}");
    }
);
