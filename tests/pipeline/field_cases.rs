//! Small inputs on which other tools have failed, with results worked out by hand.

use std::f64::consts::TAU;

use skewless::Pipeline;
use skewless_tests::signals;

use crate::{compile, extract, preset_toml};

#[test]
fn a_second_has_the_frames_that_its_padding_implies() {
    for (keys, frames) in [
        ("512, hop = 256", 61),
        ("512, hop = 256, pad = 'end'", 62),
        ("512, hop = 256, pad = 'center'", 63),
        ("320, hop = 160", 99),
    ] {
        let pipeline = compile(1, "i16", &[&format!("op = 'frame', length = {keys}")]);
        assert_eq!(pipeline.extract(&[1i16; 16_000]).unwrap().len(), frames, "{keys}");
    }
}

#[test]
fn a_frame_does_not_depend_on_what_follows_it() {
    let pipeline = Pipeline::preset("cmsis").unwrap();
    let then_loud: Vec<i16> = (0..4096).map(|n| if n < 512 { 0 } else { [32_000, -32_000][n / 8 % 2] }).collect();
    assert_eq!(extract(&pipeline, &then_loud[..512]), extract(&pipeline, &then_loud)[..13]);
}

#[test]
fn silence_has_the_floor_for_its_spectrum() {
    let features = extract(&Pipeline::preset("cmsis").unwrap(), &[0i16; 512]);
    assert!((features[0] + 123.570).abs() < 1e-3, "{features:?}");
    assert!(features[1..].iter().all(|c| c.abs() < 1e-4), "{features:?}");
}

#[test]
fn a_tone_fills_one_bin_of_an_fft_of_400() {
    let pipeline = compile(1, "f32", &["op = 'frame', length = 400", "op = 'spectrum', size = 400, power = 1"]);
    let tone: Vec<f32> = (0..400).map(|n| (TAU * 25.0 * f64::from(n) / 400.0).cos() as f32).collect();
    for (bin, magnitude) in extract(&pipeline, &tone).into_iter().enumerate() {
        assert!((magnitude - if bin == 25 { 200.0 } else { 0.0 }).abs() < 1e-4, "bin {bin} is {magnitude}");
    }
}

#[test]
fn an_impulse_fills_every_bin_of_the_smallest_and_the_largest_fft() {
    for size in [16, 16_384] {
        let pipeline = compile(1, "f32", &[&format!("op = 'frame', length = {size}"), "op = 'spectrum'"]);
        let impulse: Vec<f32> = (0..size).map(|n| f32::from(n == 0)).collect();
        assert_eq!(extract(&pipeline, &impulse), vec![1.0; size / 2 + 1]);
    }
}

#[test]
fn rms_neither_vanishes_nor_wraps() {
    let rms = |dtype, length| {
        compile(1, dtype, &[&format!("op = 'frame', length = {length}"), "op = 'stats', names = ['rms']"])
    };
    assert_eq!(extract(&rms("i16", 4), &[20i16; 4]), [20.0 / 32768.0]);
    assert_eq!(extract(&rms("i16", 10), &[400i16; 10]), [400.0 / 32768.0]);
    assert_eq!(extract(&rms("i16", 8), &[i16::MIN; 8]), [1.0]);
    assert_eq!(extract(&rms("i32", 8), &[i32::MAX; 8]), [2_147_483_648.0]);
}

#[test]
fn the_shape_of_a_frame_does_not_depend_on_its_scale() {
    let stages = ["op = 'frame', length = 4", "op = 'stats', names = ['skew', 'kurtosis']"];
    // One value in four is high: a Bernoulli distribution with p = 1/4.
    let expected = [2.0 / 3f32.sqrt(), -2.0 / 3.0];
    let full_scale = extract(&compile(1, "i32", &stages), &[i32::MIN, i32::MAX, i32::MIN, i32::MIN]);
    let faint = extract(&compile(1, "f32", &stages), &[0.0, 1e-20f32, 0.0, 0.0]);
    for (got, expected) in full_scale.iter().chain(&faint).zip(expected.iter().cycle()) {
        assert!((got - expected).abs() < 1e-5, "{full_scale:?} {faint:?}");
    }
}

#[test]
fn a_constant_axis_has_no_skew_and_no_kurtosis() {
    let stages =
        ["op = 'frame', length = 100", "op = 'stats', names = ['mean', 'std', 'skew', 'kurtosis', 'crest_factor']"];
    let pipeline = compile(1, "f32", &stages);
    assert_eq!(extract(&pipeline, &[9.81f32; 100]), [9.81, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(extract(&pipeline, &[0f32; 100]), [0.0; 5]);
}

#[test]
fn a_filter_keeps_its_state_across_frames_and_can_start_settled() {
    let peaks = |start: &str| {
        let highpass = format!("op = 'highpass', cutoff = 20, start = '{start}'");
        extract(
            &compile(1, "f32", &[&highpass, "op = 'frame', length = 200", "op = 'stats', names = ['max']"]),
            &[9.81f32; 600],
        )
    };
    assert!(matches!(peaks("zero")[..], [8.0..10.0, ..1e-4, ..1e-4]), "{:?}", peaks("zero"));
    assert_eq!(peaks("steady"), [0.0; 3]);
}

#[test]
fn a_filter_decays_to_zero_and_not_to_a_subnormal() {
    let impulse: Vec<f32> = (0..20_000).map(|n| f32::from(n == 0)).collect();
    assert_eq!(extract(&compile(1, "f32", &["op = 'lowpass', cutoff = 5"]), &impulse).last(), Some(&0.0));
}

#[test]
fn quantizing_rounds_halves_away_from_zero_and_saturates() {
    let pipeline = compile(1, "f32", &["op = 'quantize', scale = 0.5, zero_point = 10"]);
    let features = pipeline.extract(&[0.25f32, -0.25, 0.75, 0.249_999_99, 1e30, -1e30]).unwrap();
    assert_eq!(features.as_i8().unwrap(), [11, 9, 12, 10, 127, -128]);
}

#[test]
fn a_quantized_stack_is_padded_with_the_zero_point() {
    let (stack, quantize) =
        ("op = 'stack', frames = 4, pad = 'end'", "op = 'quantize', scale = 0.1, zero_point = -128");
    for stages in [[stack, quantize], [quantize, stack]] {
        assert_eq!(
            compile(1, "f32", &stages).extract(&[1f32, 2.0]).unwrap().as_i8().unwrap(),
            [-118, -108, -128, -128]
        );
    }
}

#[test]
fn the_envelope_spectrum_shows_a_bearing_fault() {
    const FAULT_HZ: f64 = 107.4;
    let sample = |(n, hiss): (usize, f64)| {
        let time = n as f64 / 12_000.0;
        let since_impact = time % (1.0 / FAULT_HZ);
        let ringing = (-900.0 * since_impact).exp() * (TAU * 3300.0 * since_impact).sin();
        (9.81 + 3.0 * (TAU * 29.5 * time).sin() + ringing + 0.1 * hiss) as f32
    };
    let signal: Vec<f32> = signals::noise(8192, 1).into_iter().enumerate().map(sample).collect();
    let pipeline = Pipeline::preset("vibration").unwrap();
    let (names, features) = (pipeline.feature_names(), extract(&pipeline, &signal));
    assert_eq!(names[..4], ["rms", "crest_factor", "kurtosis", "bin_0"]);
    for output in features.chunks(names.len()) {
        let peak = (3..names.len()).max_by(|&a, &b| output[a].total_cmp(&output[b])).unwrap();
        assert_eq!(names[peak], format!("bin_{}", (FAULT_HZ * 2048.0 / 12_000.0).round()));
        assert!(output[2] > 3.0, "impacts raise the kurtosis, which is {}", output[2]);
    }
}

#[test]
fn magnitudes_go_into_bands_that_cover_a_part_of_the_spectrum_or_none_of_it() {
    // An impulse of 3 has that magnitude in every bin, and the bins are 62.5 Hz apart.
    let impulse: Vec<f32> = (0..16).map(|n| 3.0 * f32::from(n == 0)).collect();
    let after = |stage| {
        extract(&compile(1, "f32", &["op = 'frame', length = 16", "op = 'spectrum', power = 1", stage]), &impulse)
    };
    assert_eq!(after("op = 'bands', edges = [100, 200, 400]"), [6.0, 9.0]);
    assert_eq!(after("op = 'mel', bands = 1, low = 70, high = 120, allow_empty = true"), [0.0]);
}

#[test]
fn empty_mel_bands_are_named_unless_they_are_allowed() {
    let text = preset_toml("torchaudio").replace("bands = 40", "bands = 128");
    assert_eq!(
        Pipeline::from_toml(&text).unwrap_err().to_string(),
        "<toml>:9: mel bands 0, 3, 6 and 13 cover no FFT bin\n  help: use fewer bands, a larger FFT size, or allow_empty = true"
    );
    assert!(Pipeline::from_toml(&text.replace("bands = 128", "bands = 128, allow_empty = true")).is_ok());
}
