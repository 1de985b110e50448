//! Running a plan's frame steps on several frames at once, one in each SIMD lane.

// Indexed loops over arrays unroll in place, where closures would not inherit the instruction set.
#![allow(clippy::needless_range_loop)]

use fearless_simd::Level;
use skewless_core::__private::{Field, FrameKernel, Step, lane_kernel};
use skewless_core::plan::Plan;

use super::vector::{Floats, MAX_WIDTH, Vector};

/// The frame steps of one plan, at one vector width.
pub trait Lanes: Send + Sync {
    /// The most frames at a time.
    fn width(&self) -> usize;

    /// Runs the frames whose margins are at `starts` in each of `rows`, and writes each frame's features to its own
    /// [`feature_stride`] of `features`. `rows` must go on for [`MAX_WIDTH`] values after its last row.
    fn run(
        &mut self,
        plan: &Plan<'_>,
        rows: &[f32],
        row_len: usize,
        starts: &[usize],
        features: &mut [f32],
    ) -> Option<()>;
}

/// The room for one frame's features.
pub fn feature_stride(plan: &Plan<'_>) -> usize {
    plan.field(Field::FeaturesLen).next_multiple_of(MAX_WIDTH)
}

/// The widest lanes that this processor has, up to `limit`.
pub fn widest(plan: &Plan<'_>, limit: usize) -> Box<dyn Lanes> {
    let level = Level::new();
    macro_rules! try_levels {
        ($($as_level:ident: $width:literal),*) => {$(
            if let Some(simd) = level.$as_level().filter(|_| $width <= limit) {
                return Box::new(Runner::new(plan, Floats::zero(simd)));
            }
        )*};
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    try_levels!(as_avx512: 16, as_avx2: 8, as_sse2: 4);
    #[cfg(target_arch = "aarch64")]
    try_levels!(as_neon: 4);
    Box::new(Runner::new(plan, 0.0))
}

struct Runner<V> {
    /// The plan's arena, as far as the frame steps reach, with a vector for each word.
    arena: Vec<V>,
    steps: Vec<(Option<FrameKernel<V>>, Step)>,
}

impl<V: Vector> Runner<V> {
    fn new(plan: &Plan<'_>, zero: V) -> Self {
        let steps: Vec<_> =
            plan.frame_steps().iter().map(Step::from_words).map(|step| (lane_kernel(step.opcode), step)).collect();
        let features_end = plan.field(Field::FeaturesStart) + plan.field(Field::FeaturesLen);
        let ends = steps.iter().flat_map(|(_, step)| [step.input.end, step.output.end]);
        let len = ends.fold(features_end.max(plan.frames().end), usize::max);
        // Transposing moves whole squares, so it may touch a few words more.
        Self { arena: vec![zero; len + MAX_WIDTH], steps }
    }
}

impl<V: Vector> Lanes for Runner<V> {
    fn width(&self) -> usize {
        V::WIDTH
    }

    fn run(
        &mut self,
        plan: &Plan<'_>,
        rows: &[f32],
        row_len: usize,
        starts: &[usize],
        features: &mut [f32],
    ) -> Option<()> {
        let (zero, framing) = (self.arena[0], plan.framing());
        for channel in 0..framing.channels {
            let frame = &mut self.arena[plan.frames().start + channel * framing.row_len() + framing.margin()..];
            let row = &rows[channel * row_len + framing.margin()..];
            zero.enter(
                #[inline(always)]
                || gather(row, starts, &mut frame[..framing.length.next_multiple_of(V::WIDTH)]),
            );
        }
        for (kernel, step) in &self.steps {
            let [input, output] = step.buffers(&mut self.arena)?;
            (*kernel)?(&plan.words()[step.table.clone()], input, output)?;
        }
        let result = &self.arena[plan.field(Field::FeaturesStart)..]
            [..plan.field(Field::FeaturesLen).next_multiple_of(V::WIDTH)];
        zero.enter(
            #[inline(always)]
            || scatter(result, features, feature_stride(plan)),
        );
        Some(())
    }
}

/// Lane `i` of `frame` becomes the samples from `starts[i]`. Spare lanes repeat the last frame.
#[inline(always)]
fn gather<V: Vector>(row: &[f32], starts: &[usize], frame: &mut [V]) {
    let mut sources = [row; MAX_WIDTH];
    for lane in 0..V::WIDTH {
        sources[lane] = &row[starts[lane.min(starts.len() - 1)]..][..frame.len()];
    }
    for block in 0..frame.len() / V::WIDTH {
        let mut square = [frame[0]; MAX_WIDTH];
        for lane in 0..V::WIDTH {
            square[lane] = square[lane].load(&sources[lane][block * V::WIDTH..]);
        }
        frame[block * V::WIDTH..][..V::WIDTH].copy_from_slice(&transpose(square)[..V::WIDTH]);
    }
}

#[inline(always)]
fn scatter<V: Vector>(result: &[V], features: &mut [f32], stride: usize) {
    for block in 0..result.len() / V::WIDTH {
        let mut square = [result[0]; MAX_WIDTH];
        square[..V::WIDTH].copy_from_slice(&result[block * V::WIDTH..][..V::WIDTH]);
        let square = transpose(square);
        for lane in 0..V::WIDTH {
            square[lane].store(&mut features[lane * stride + block * V::WIDTH..]);
        }
    }
}

/// Transposes the first `WIDTH` vectors, by as many perfect shuffles as `WIDTH` has factors of 2.
#[inline(always)]
fn transpose<V: Vector>(mut square: [V; MAX_WIDTH]) -> [V; MAX_WIDTH] {
    for _ in 0..V::WIDTH.ilog2() {
        let before = square;
        for i in 0..V::WIDTH / 2 {
            (square[2 * i], square[2 * i + 1]) = before[i].interleave(before[i + V::WIDTH / 2]);
        }
    }
    square
}
