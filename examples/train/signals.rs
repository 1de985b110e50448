//! Made-up recordings, so that the applications have a model before you have data. Their tests use other seeds.
//!
//! Only exactly rounded arithmetic is used, so every machine makes the same recordings and so the same model.

use std::f64::consts::TAU;

/// The classes of one application, and how each looks to its sensor.
pub struct Signals {
    /// The application's name.
    pub name: &'static str,
    pub labels: [&'static str; 4],
    pub rate: usize,
    channels: &'static str,
    make: fn(&str, &mut Random, usize) -> Vec<i16>,
}

pub const MOTION: Signals =
    Signals { name: "motion", labels: ["idle", "shake", "tap", "wave"], rate: 100, channels: "x,y,z", make: gesture };

pub const AUDIO: Signals =
    Signals { name: "audio", labels: ["hiss", "hum", "quiet", "whistle"], rate: 16_000, channels: "mic", make: sound };

impl Signals {
    /// `len` samples of every channel, interleaved.
    pub fn record(&self, label: &str, seed: u64, len: usize) -> Vec<i16> {
        (self.make)(label, &mut Random(seed), len)
    }

    /// Interleaved `samples` as a sensor log.
    pub fn csv(&self, samples: &[i16]) -> String {
        let row = |values: &[i16]| values.iter().map(i16::to_string).collect::<Vec<_>>().join(",") + "\n";
        let rows: String = samples.chunks(self.channels.split(',').count()).map(row).collect();
        format!("{}\n{rows}", self.channels)
    }
}

/// In milli-g, in the sensor's steps of 2, on a board that lies roughly flat, either way up.
fn gesture(label: &str, random: &mut Random, len: usize) -> Vec<i16> {
    let (hertz, swing) = match label {
        "wave" => (random.between(1.0, 2.5), random.between(300.0, 800.0)),
        "shake" => (random.between(6.5, 9.0), random.between(900.0, 1800.0)),
        _ => (0.0, 0.0),
    };
    let mut tone = Tone::new(hertz / 100.0);
    let up = if random.between(0.0, 1.0) < 0.5 { -950.0 } else { 950.0 };
    let gravity = [random.between(-300.0, 300.0), random.between(-300.0, 300.0), up];
    let direction = [1.0, random.between(-0.8, 0.8), random.between(-0.3, 0.3)];
    let (tap_period, mut ringing) = (random.between(25.0, 45.0) as usize, 0.0);
    let mut samples = Vec::new();
    for time in 0..len {
        ringing = if label == "tap" && time % tap_period == 0 { random.between(600.0, 1200.0) } else { -0.5 * ringing };
        let moved = swing * tone.step();
        for (axis, share_of_tap) in [0.1, 0.1, 1.0].into_iter().enumerate() {
            let value = gravity[axis] + moved * direction[axis] + ringing * share_of_tap + random.between(-12.0, 12.0);
            samples.push(2 * (value / 2.0) as i16);
        }
    }
    samples
}

fn sound(label: &str, random: &mut Random, len: usize) -> Vec<i16> {
    let (loudness, room) = (random.between(1500.0, 9000.0), random.between(10.0, 120.0));
    let (hertz, harmonics, noise) = match label {
        "hum" => (random.between(100.0, 220.0), 6, room),
        "whistle" => (random.between(1200.0, 2400.0), 1, room),
        "hiss" => (0.0, 0, loudness),
        _ => (0.0, 0, room),
    };
    let mut tones: Vec<_> =
        (1..=harmonics).map(f64::from).map(|n| (Tone::new(n * hertz / 16e3), loudness / n)).collect();
    let sample = |_| {
        let voice: f64 = tones.iter_mut().map(|(tone, amplitude)| *amplitude * tone.step()).sum();
        (voice + random.between(-noise, noise)) as i16
    };
    (0..len).map(sample).collect()
}

/// A point that circles by two shears a step, which gives a sine near the frequency asked for.
struct Tone {
    shear: f64,
    point: (f64, f64),
}

impl Tone {
    fn new(cycles_per_sample: f64) -> Self {
        Self { shear: TAU * cycles_per_sample, point: (1.0, 0.0) }
    }

    fn step(&mut self) -> f64 {
        self.point.0 -= self.shear * self.point.1;
        self.point.1 += self.shear * self.point.0;
        self.point.1
    }
}

/// A counter through a multiplicative mix, so that neighboring seeds share nothing.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (0..2).fold(self.0, |bits, _| (bits ^ bits >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9));
        low + (high - low) * (mixed >> 32) as f64 / (1u64 << 32) as f64
    }
}
