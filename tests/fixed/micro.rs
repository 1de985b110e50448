//! The two presets of TFLite Micro's front end against `pymicro-features`, which is that front end's own code.

use std::f64::consts::{PI, TAU};

use skewless::Pipeline;
use skewless_tests::{python, signals};

use crate::{extremes, preset_toml};

const PEER: &str = "
import sys, numpy, pymicro_features
samples, frontend = open(sys.argv[1], 'rb').read(), pymicro_features.MicroFrontend()
frames = [frontend.process_samples(samples[at : at + 320]).features for at in range(0, len(samples) - 319, 320)]
numpy.float32([frame for frame in frames if frame]).tofile(sys.argv[1])
";

/// What the peer gives for one recording.
fn peer(samples: &[i16]) -> Vec<f32> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, samples.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    python(PEER, [file.path()]);
    std::fs::read(&file).unwrap().as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect()
}

fn assert_equals_peer(signal: &[f64]) {
    let samples = signals::to_i16(signal);
    let (features, expected) =
        (Pipeline::preset("micro-wake-word").unwrap().extract(&samples).unwrap(), peer(&samples));
    assert_eq!(features.shape(), [samples.len() / 160 - 2, 40]);
    for (frame, (ours, theirs)) in features.as_f32().unwrap().chunks(40).zip(expected.chunks(40)).enumerate() {
        assert_eq!(ours, theirs, "frame {frame}");
    }
    assert_eq!(expected.len(), 40 * features.len());
}

/// Half a second each of voices, noises and tones, from clipping down to the last bit, in a seeded order.
fn medley(seconds: usize) -> Vec<f64> {
    let piece = |(index, dice): (usize, &[f64])| -> Vec<f64> {
        let signal = match index % 3 {
            0 => signals::voice(8000, index as u64),
            1 => signals::noise(8000, index as u64),
            _ => (0..8000).map(|n| (PI * dice[0] * f64::from(n)).sin()).collect(),
        };
        signal.iter().map(|x| x * (9.0 * dice[1] - 6.0).exp2()).collect()
    };
    signals::noise(4 * seconds, 9).chunks(2).enumerate().flat_map(piece).collect()
}

#[test]
fn micro_wake_word_equals_the_peer_for_three_minutes() {
    assert_equals_peer(&medley(180));
}

#[test]
fn micro_wake_word_equals_the_peer_at_the_extremes() {
    // Impulses at every place in a frame, among them -32768 under the window's top, whose size the peer cannot hold.
    let impulses = (0..161 * 641).map(|index| if index % 641 == 0 { -1.0 } else { 0.0 });
    assert_equals_peer(&extremes(48_000).concat().into_iter().chain(impulses).collect::<Vec<_>>());
}

#[test]
fn micro_wake_word_equals_the_peer_where_its_fft_wraps() {
    // Undoing the window leaves a square wave at full scale, whose fundamental is 4/π of that.
    let frame = |(period, phase): (usize, usize)| {
        (0..480).map(move |index| {
            let window = 0.5 - 0.5 * (TAU * (index as f64 + 0.5) / 480.0).cos();
            [-1.0, 1.0][2 * ((index + phase) % period) / period] * 0.0153 / window
        })
    };
    let waves = (2..=64).flat_map(|period| (0..4).map(move |phase| (period, phase)));
    assert_equals_peer(&waves.flat_map(frame).collect::<Vec<_>>());
}

#[test]
fn micro_speech_is_the_examples_int8_step_on_the_peers_values() {
    let samples = signals::to_i16(&[vec![0.0; 8000], signals::noise(8000, 1), medley(30)].concat());
    let to_int8 = |value: &f32| (((value * 25.6).round() as i32 * 256 + 333) / 666 - 128).clamp(-128, 127) as i8;
    // The peer's hop is fixed, and it changes what the noise estimate sees.
    let pipeline = Pipeline::from_toml(&preset_toml("micro-speech").replace("hop = 320", "hop = 160")).unwrap();
    let expected: Vec<i8> = peer(&samples).iter().map(to_int8).collect();
    assert!(pipeline.extract(&samples).unwrap().as_i8().unwrap() == expected);
    assert!(expected.contains(&-128) && expected.contains(&127));
}

#[test]
fn each_channel_has_its_own_noise_estimate() {
    let text = preset_toml("micro-wake-word").replace("bands = 40", "bands = 13");
    let [mono, stereo] =
        [&text, &text.replace("channels = 1", "channels = 2")].map(|text| Pipeline::from_toml(text).unwrap());
    let samples = signals::to_i16(&medley(4));
    let both = stereo.extract(&samples).unwrap();
    for channel in 0..2 {
        let alone = mono.extract(&samples.iter().skip(channel).step_by(2).copied().collect::<Vec<_>>()).unwrap();
        assert!(both.as_f32().unwrap().chunks(13).skip(channel).step_by(2).eq(alone.as_f32().unwrap().chunks(13)));
    }
}
