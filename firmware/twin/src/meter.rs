//! The counting method. The twin and `cargo xtask cost` both use it, so their figures agree.

use skewless_boards::stopwatch::Stopwatch;
use skewless_core::pipeline::{Feature, Pipeline, PipelineError, Sample};

use crate::protocol::Cost;

/// Runs a pipeline as an application would, and counts the work inside every call.
#[derive(Default)]
pub struct Meter {
    stopwatch: Stopwatch,
    cost: Cost,
}

impl Meter {
    /// Pushes one hop of samples until all are consumed, and hands each output to `emit`, whose work is not counted.
    // Out of line, so that an image gains nothing from knowing its plan that an application would not.
    #[inline(never)]
    pub fn push<I: Sample, O: Feature>(
        &mut self,
        pipeline: &mut Pipeline<'_, I, O>,
        mut hop: &[I],
        emit: &mut dyn FnMut(&[O]),
    ) -> Result<(), PipelineError> {
        let mut spent = 0;
        loop {
            let (result, cost) = self.stopwatch.measure(|| pipeline.push(&mut hop));
            spent += cost;
            self.cost.add(Cost { total: cost, worst_hop: spent });
            let Some(output) = result? else { return Ok(()) };
            emit(output.as_slice());
        }
    }

    /// Flushes the pipeline in the same way.
    #[inline(never)]
    pub fn finish<I: Sample, O: Feature>(
        &mut self,
        pipeline: &mut Pipeline<'_, I, O>,
        emit: &mut dyn FnMut(&[O]),
    ) -> Result<(), PipelineError> {
        loop {
            let (result, cost) = self.stopwatch.measure(|| pipeline.finish());
            self.cost.add(Cost { total: cost, worst_hop: 0 });
            let Some(output) = result? else { return Ok(()) };
            emit(output.as_slice());
        }
    }

    /// The work since the last call.
    pub fn take(&mut self) -> Cost {
        core::mem::take(&mut self.cost)
    }
}
