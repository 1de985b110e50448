//! The main loop's side: from blocks of samples to decisions.

use embedded_hal::digital::{OutputPin, PinState};
use heapless::spsc::Consumer;
use skewless_core::pipeline::{self, Pipeline, Sample};
use skewless_core::plan::Plan;

use crate::classifier::Model;
use crate::handoff::{Faults, Message};

/// What the classifier made of one output of the pipeline.
pub struct Decision<'a> {
    /// The place of the class among the model's labels, which are sorted.
    pub class: usize,
    /// What the classifier saw.
    pub features: &'a [i8],
}

/// Classifies blocks of `N` values of type `I`, logs each decision, and lights the LED of its class.
pub struct App<I: 'static, const N: usize, Leds> {
    queue: Consumer<'static, Message<[I; N]>>,
    pipeline: Pipeline<'static, I, i8>,
    model: &'static Model,
    /// Logs a reading for people, which is no part of the features.
    gauge: fn(&[I; N]),
    leds: Leds,
    faults: Faults,
    is_running: bool,
}

impl<I: Sample, const N: usize, Led: OutputPin, const LEDS: usize> App<I, N, [Led; LEDS]> {
    pub(crate) fn new(
        queue: Consumer<'static, Message<[I; N]>>,
        (plan, arena): (Plan<'static>, &'static mut [u32]),
        model: &'static Model,
        gauge: fn(&[I; N]),
        leds: [Led; LEDS],
    ) -> Self {
        defmt::assert!(pipeline::self_test(), "this FPU mode would change the features");
        defmt::info!("pipeline {=u64:016x}, classes {=[?]}", plan.fingerprint(), model.labels);
        let pipeline = defmt::unwrap!(Pipeline::new(plan, arena));
        Self { queue, pipeline, model, gauge, leds, faults: Faults::default(), is_running: false }
    }

    /// Works through all that the interrupt has queued, and calls `act` with each decision.
    pub fn poll(&mut self, mut act: impl FnMut(Decision<'_>)) {
        while let Some(Message { time_us, faults, block }) = self.queue.dequeue() {
            if faults != self.faults {
                self.faults = faults;
                let Faults { overruns, sensor_errors } = faults;
                defmt::warn!("{=u32:us} gap: {=u32} overruns, {=u32} sensor errors", time_us, overruns, sensor_errors);
                self.restart();
            }
            if let Some(block) = block {
                self.push(time_us, &block, &mut act);
            }
        }
    }

    fn push(&mut self, time_us: u32, block: &[I; N], act: &mut impl FnMut(Decision<'_>)) {
        if !self.is_running {
            defmt::info!("{=u32:us} stream starts", time_us);
            self.is_running = true;
        }
        let mut samples = &block[..];
        loop {
            let features = match self.pipeline.push(&mut samples) {
                Ok(Some(output)) => output.into_storage(),
                Ok(None) => return,
                Err(error) => {
                    defmt::error!("{=u32:us} {}", time_us, error);
                    return self.restart();
                }
            };
            let (class, probability) = self.model.classify(features);
            let percent = (100.0 * probability + 0.5) as u8;
            defmt::info!("{=u32:us} class {=str} {=u8}%", time_us, self.model.labels[class], percent);
            (self.gauge)(block);
            light(&mut self.leds, Some(class));
            act(Decision { class, features });
        }
    }

    /// A frame that joined the two sides of a gap would be a signal that the model has never seen.
    fn restart(&mut self) {
        self.pipeline.reset();
        self.is_running = false;
        light(&mut self.leds, None);
    }
}

/// The LEDs of both boards light when their pin is low.
fn light(leds: &mut [impl OutputPin], class: Option<usize>) {
    for (index, led) in leds.iter_mut().enumerate() {
        // An LED that fails is no reason to stop classifying.
        let _ = led.set_state(PinState::from(Some(index) != class));
    }
}
