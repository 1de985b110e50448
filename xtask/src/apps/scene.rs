//! What the simulated sensors go through: every class in turn, and every fault.

use std::ops::Range;

use super::signals::{AUDIO, MOTION, Signals};

/// The time of one step of a script.
pub const STEP_US: usize = 10_000;

/// Far from the seeds that the models learned from.
const FIRST_SEED: u64 = 1_000_000;

/// The `Event` of `firmware/apps/emulated/src/lib.rs`.
#[derive(Clone, Copy)]
enum Event {
    None,
    Busy,
    Masked,
    Unplugged,
    PowerLoss,
}

/// Steps in which samples are lost, and the totals of overruns and sensor errors that must be logged after them.
pub struct Gap {
    pub steps: Range<usize>,
    pub totals: [usize; 2],
}

pub struct Scene {
    pub sensor: Signals,
    /// The values of all steps, and how many each has.
    pub samples: Vec<i16>,
    pub step_len: usize,
    /// The steps of each class, those that one decision sees, and those from one decision to the next.
    pub class_steps: usize,
    pub window: usize,
    pub hop: usize,
    pub gaps: Vec<Gap>,
    events: Vec<Event>,
}

impl Scene {
    pub fn motion() -> Self {
        let mut scene = Self::new(MOTION, 3, 600, [128, 32]);
        // The queue bridges this one.
        scene.events[100..140].fill(Event::Busy);
        scene.lose(300..400, Event::Busy, [1, 0]);
        scene.lose(800..801, Event::Masked, [2, 0]);
        scene.lose(1100..1102, Event::Unplugged, [2, 1]);
        scene.lose(1500..1501, Event::PowerLoss, [2, 2]);
        // The sensor is tried again every 25 steps.
        scene.lose(2000..2060, Event::Unplugged, [2, 5]);
        scene
    }

    pub fn audio() -> Self {
        let mut scene = Self::new(AUDIO, 160, 170, [51, 10]);
        scene.events[30..34].fill(Event::Busy);
        scene.lose(90..110, Event::Busy, [1, 0]);
        scene.lose(260..261, Event::Masked, [2, 0]);
        // The microphone's data line comes loose.
        scene.samples[430 * 160..435 * 160].fill(-32768);
        scene.lose(430..435, Event::None, [2, 1]);
        scene
    }

    fn new(sensor: Signals, step_len: usize, class_steps: usize, [window, hop]: [usize; 2]) -> Self {
        let len = class_steps * sensor.rate * STEP_US / 1_000_000;
        let samples =
            (FIRST_SEED..).zip(sensor.labels).flat_map(|(seed, label)| sensor.record(label, seed, len)).collect();
        let events = vec![Event::None; sensor.labels.len() * class_steps];
        Self { sensor, samples, step_len, class_steps, window, hop, gaps: Vec::new(), events }
    }

    fn lose(&mut self, steps: Range<usize>, event: Event, totals: [usize; 2]) {
        self.events[steps.clone()].fill(event);
        self.gaps.push(Gap { steps, totals });
    }

    pub fn steps(&self) -> usize {
        self.events.len()
    }

    /// The values of these steps.
    pub fn values(&self, steps: Range<usize>) -> &[i16] {
        &self.samples[steps.start * self.step_len..steps.end * self.step_len]
    }

    /// The image's standard input.
    pub fn script(&self) -> Vec<u8> {
        let step = |(index, &event)| [&[event as i16], self.values(index..index + 1)].concat();
        self.events.iter().enumerate().flat_map(step).flat_map(i16::to_le_bytes).collect()
    }
}
