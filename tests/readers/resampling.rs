//! Resampling, against the signal that was sampled.

use std::f64::consts::TAU;

use skewless::ErrorKind;

use crate::common::*;

fn tone(frequency: f64, rate: f64, len: usize) -> Vec<f64> {
    (0..len).map(|index| 0.5 * (TAU * frequency * index as f64 / rate).sin()).collect()
}

fn resampled(samples: &[f64], from: u32, to: u32) -> Vec<f64> {
    let reading = read_with(float_wav(from, samples), &plain(to, 1, "f32"), &options(|it| it.resample = true));
    reading.unwrap().samples().to_vec()
}

/// The largest difference away from the ends.
fn error(found: &[f64], expected: &[f64]) -> f64 {
    assert_eq!(found.len(), expected.len());
    (300..found.len() - 300).map(|index| (found[index] - expected[index]).abs()).fold(0.0, f64::max)
}

#[test]
fn a_tone_keeps_its_level_phase_and_length() {
    for from in [8000, 11025, 44100, 48000] {
        let found = resampled(&tone(3000.0, from.into(), from as usize), from, 16000);
        assert!(error(&found, &tone(3000.0, 16000.0, 16000)) < 1e-4, "from {from} Hz");
    }
}

#[test]
fn rates_without_a_short_period_line_up_within_a_sample() {
    for from in [5003, 26667] {
        let found = resampled(&tone(100.0, from.into(), from as usize / 4), from, 8000);
        let one_sample = 0.5 * TAU * 100.0 / 8000.0;
        let error = error(&found, &tone(100.0, 8000.0, found.len()));
        assert!(found.len().abs_diff(2000) <= 1 && error < one_sample, "from {from} Hz: {error}");
    }
}

#[test]
fn what_the_new_rate_cannot_hold_is_removed() {
    for from in [44100, 44101] {
        let found = resampled(&tone(9000.0, from.into(), 8000), from, 16000);
        assert!(error(&found, &vec![0.0; found.len()]) < 1e-4, "from {from} Hz");
    }
}

#[test]
fn a_sensor_at_rest_stays_at_rest_in_every_take() {
    let row = |index: u32| match index {
        ..300 => format!("{},0,1,9.75\n", f64::from(index) / 62.3),
        _ => format!("{},2,-9.5,0\n", f64::from(index) / 62.3 + 60.0),
    };
    let log = format!("time (s),x,y,z\n{}", (0..400).map(row).collect::<String>());
    let reading = read_with(log, &xyz(), &options(|it| it.resample = true)).unwrap();
    assert_eq!(reading.takes, [[0.0, 1.0, 9.75].repeat(482), [2.0, -9.5, 0.0].repeat(161)]);
}

#[test]
fn a_recording_at_the_right_rate_is_untouched() {
    assert_eq!(resampled(&[0.5, -0.25], 16000, 16000), [0.5, -0.25]);
    assert_eq!(resampled(&[], 8000, 16000), [0.0; 0]);
}

#[test]
fn an_absurd_rate_is_refused() {
    let result = read_with(wav(1, 1, &[0]), &plain(16000, 1, "i16"), &options(|it| it.resample = true));
    assert_refused(result, ErrorKind::Limit, &["1 Hz", "128"]);
}
