//! What the stages so far have made, which the next stage extends.

use std::ops::Range;

use skewless_core::__private::{BLOCK, Framing, Opcode, Padding, Phase};
use skewless_core::dtype::DType;

use super::fixed::Form;
use super::keys::Keys;
use super::program::{Call, Program, Role, View, float};
use crate::Result;

/// What the values of a row are.
#[derive(Clone, Copy, PartialEq)]
pub enum Domain {
    /// Consecutive samples.
    Time,
    /// Bins from number `first` on, `spacing` Hz apart, which cover `low` to `high` Hz.
    Spectrum { first: usize, spacing: f64, low: f64, high: f64 },
    /// Anything else.
    Features,
}

/// The data after framing: rows of equal width, one for each channel of each stacked frame.
#[derive(Clone)]
pub struct Value {
    pub rows: Vec<View>,
    /// The name of each value in a row.
    pub names: Vec<String>,
    pub domain: Domain,
    pub dtype: DType,
    /// A window that is not yet applied, since an FFT does that for free: where it starts in a row, and its weights.
    pub window: Option<(usize, Vec<f64>)>,
    /// Whether the square root of each value is yet to be taken, since bands need only those of their own bins.
    pub owes_root: bool,
    /// Whether a step has made sure that the values are finite.
    pub is_checked: bool,
}

pub struct Chain {
    pub program: Program,
    /// What turns a raw sample into a float.
    pub gain: f64,
    /// The rate and the channels' names after the sample stages so far.
    pub rate: f64,
    pub channels: Vec<String>,
    pub decimation: usize,
    /// The block that sample steps rewrite.
    pub block: View,
    /// `None` until a stage needs frames.
    pub frames: Option<(Framing, View)>,
    /// Whether each channel has its own row. Without a `frame` stage, they share one.
    pub has_row_per_channel: bool,
    pub value: Value,
    /// With `arithmetic = "fixed"`, what the value's words are.
    pub form: Option<Form>,
    /// The frames in a stack, and from one stack to the next.
    pub stack: Option<(usize, usize)>,
    /// What stands for 0 once the values are quantized.
    pub zero_point: i8,
    /// The frames after the first that the first output waits for.
    pub wait: usize,
    /// How many branches enclose the stage, and how many stages there have been in all.
    pub depth: usize,
    pub stage_count: usize,
}

impl Chain {
    pub fn new(rate: f64, channels: Vec<String>, gain: f64) -> Self {
        let mut program = Program::default();
        let block = program.buffer(Role::Intake, 0);
        let value = Value {
            rows: Vec::new(),
            names: Vec::new(),
            domain: Domain::Time,
            dtype: DType::F32,
            window: None,
            owes_root: false,
            is_checked: false,
        };
        Self {
            program,
            gain,
            rate,
            channels,
            decimation: 1,
            block,
            frames: None,
            has_row_per_channel: false,
            value,
            form: None,
            stack: None,
            zero_point: 0,
            wait: 0,
            depth: 0,
            stage_count: 0,
        }
    }

    /// The shape of what the stages so far give.
    pub fn shape(&self) -> Vec<usize> {
        if self.frames.is_none() {
            return vec![self.channels.len()];
        }
        let channels = Some(self.channel_rows()).filter(|&rows| rows > 1);
        [self.stack.map(|(frames, _)| frames), channels, Some(self.width())].into_iter().flatten().collect()
    }

    pub fn width(&self) -> usize {
        self.value.names.len()
    }

    /// The rows of one frame.
    pub fn channel_rows(&self) -> usize {
        if self.has_row_per_channel { self.channels.len() } else { 1 }
    }

    /// Refuses a stage that needs the stream of samples once that is cut into frames.
    pub fn need_samples(&self, keys: &Keys) -> Result<()> {
        match self.frames {
            None => Ok(()),
            Some(_) => Err(keys
                .error(format_args!("{} works on the stream of samples, but here that is already framed", keys.subject))
                .with_help("move it before `frame`, and before any stage that works on frames")),
        }
    }

    /// Adds a sample step with `state` words of its own.
    pub fn sample_step(&mut self, opcode: Opcode, table: impl IntoIterator<Item = u32>, state: usize) {
        let (call, state) = (self.program.call(opcode, table), self.program.buffer(Role::Intake, state));
        self.program.step(call, state, self.block);
    }

    /// Makes room in the block for `channels`.
    pub fn widen_block(&mut self, channels: usize) {
        let len = &mut self.program.buffers[self.block.buffer].len;
        *len = (BLOCK * channels).max(*len);
    }

    /// Ends the sample stages.
    pub fn start_frames(&mut self, length: usize, hop: usize, padding: Padding) {
        let framing = Framing { channels: self.channels.len(), length, hop, padding };
        let buffer = self.program.buffer(Role::Frames, framing.channels * framing.row_len());
        let frame = framing.margin()..framing.margin() + length;
        self.value.rows = buffer.split(framing.channels).into_iter().map(|row| row.slice(frame.clone())).collect();
        self.frames = Some((framing, buffer));
        self.program.barrier();
    }

    /// Makes the value ready for any stage. Without a `frame` stage, each sample is a frame whose features are its channels.
    pub fn settle(&mut self) {
        if self.frames.is_none() {
            self.start_frames(1, 1, Padding::None);
            self.value.rows = vec![self.program.join(&self.value.rows)];
            (self.value.names, self.value.domain) = (self.channels.clone(), Domain::Features);
        }
        if let Some((start, weights)) = self.value.window.take() {
            let weight = |index: usize| index.checked_sub(start).and_then(|index| weights.get(index)).copied();
            let table = (0..self.width()).map(|index| float(weight(index).unwrap_or(0.0)));
            let call = self.program.call(Opcode::Multiply, table);
            self.map_rows(|program, row| program.apply(call, row, row.len));
        }
        self.take_roots();
    }

    /// Keeps only `part` of each row, and makes that ready for any stage.
    pub fn narrow(&mut self, part: Range<usize>) {
        self.value.rows.iter_mut().for_each(|row| *row = row.slice(part.clone()));
        self.value.names = self.value.names[part].to_vec();
        self.take_roots();
    }

    fn take_roots(&mut self) {
        if std::mem::take(&mut self.value.owes_root) && self.width() > 0 {
            let call = self.program.call(Opcode::Sqrt, []);
            self.map_rows(|program, row| {
                program.step(call, View::NONE, row);
                row
            });
        }
    }

    /// [`Self::settle`] for a stage that computes with floats.
    pub fn need_floats(&mut self, keys: &Keys) -> Result<()> {
        self.settle();
        self.refuse_quantized(keys)
    }

    /// Refuses a stage that computes with floats unless it gets them.
    pub fn refuse_quantized(&self, keys: &Keys) -> Result<()> {
        if self.value.dtype == DType::F32 {
            return Ok(());
        }
        Err(keys
            .error(format_args!("{} needs f32 values, but gets {}", keys.subject, self.value.dtype))
            .with_help("move it before `quantize`"))
    }

    /// Refuses a stage unless a `frame` stage came before it.
    pub fn need_frame_stage(&self, keys: &Keys) -> Result<()> {
        if self.has_row_per_channel {
            return Ok(());
        }
        Err(keys
            .error(format_args!("{} works on frames, but no `frame` stage comes before it", keys.subject))
            .with_help("add one, such as { op = \"frame\", length = 400, hop = 160 }"))
    }

    /// Refuses a stage that needs frames of samples unless it gets them.
    pub fn need_signal(&self, keys: &Keys) -> Result<()> {
        self.need_frame_stage(keys)?;
        if self.value.domain == Domain::Time && self.value.dtype == DType::F32 {
            return Ok(());
        }
        Err(keys
            .error(format_args!("{} needs frames of samples, but an earlier stage made features of them", keys.subject))
            .with_help("move it closer to `frame`, or give it a branch of its own"))
    }

    /// Refuses a stage that remembers frames where it would see only some of them.
    pub fn need_sequence(&self, keys: &Keys) -> Result<()> {
        let place = match (self.depth, self.stack) {
            (0, None) => return Ok(()),
            (0, Some(_)) => ("after `stack`", "move it before `stack`, and stack only once"),
            _ => ("inside a branch", "move it after the `branch` stage"),
        };
        Err(keys
            .error(format_args!("{} follows frames in time, so it cannot stand {}", keys.subject, place.0))
            .with_help(place.1))
    }

    /// Replaces each row with what `steps` make of it.
    pub fn map_rows(&mut self, mut steps: impl FnMut(&mut Program, View) -> View) {
        for (index, row) in self.value.rows.iter_mut().enumerate() {
            // The stage is refused afterwards. Until then, it must not fill the memory.
            if index == 0 || !self.program.is_too_large() {
                self.program.enter_row(index);
                *row = steps(&mut self.program, *row);
            }
        }
        self.value.is_checked = false;
    }

    /// Applies a kernel that treats every value alike.
    pub fn map_values(&mut self, opcode: Opcode, table: impl IntoIterator<Item = u32>) {
        let call = self.program.call(opcode, table);
        if self.stack.is_some() {
            self.map_whole(call);
        } else {
            self.map_rows(|program, row| program.apply(call, row, row.len));
        }
    }

    /// Applies a kernel to all rows at once, keeping their shape.
    pub fn map_whole(&mut self, call: Call) {
        let (rows, whole) = (self.value.rows.len(), self.whole());
        self.value.rows = self.program.apply(call, whole, whole.len).split(rows);
        self.value.is_checked = false;
    }

    /// All rows, one after the other.
    pub fn whole(&mut self) -> View {
        self.program.barrier();
        let whole = self.program.join(&self.value.rows);
        self.value.rows = whole.split(self.value.rows.len());
        whole
    }

    /// Names the values of a row `stem_0`, `stem_1` and so on, as features.
    pub fn number_features(&mut self, stem: &str, count: usize) {
        self.value.names = (0..count).map(|index| format!("{stem}_{index}")).collect();
        self.value.domain = Domain::Features;
    }

    /// Adds the step that reports NaN and infinity, unless the values are known to have none.
    pub fn check_finite(&mut self) {
        if self.value.dtype == DType::F32 && !self.value.is_checked {
            let (whole, call) = (self.whole(), self.program.call(Opcode::CheckFinite, []));
            self.program.step(call, whole, View::NONE);
            self.value.is_checked = true;
        }
    }

    /// The gain of the raw samples if no step has read them and no other will, for a stage that can apply it for free.
    /// Otherwise 1.
    pub fn take_gain(&mut self) -> f64 {
        if self.program.drafts.is_empty() && self.depth == 0 { std::mem::replace(&mut self.gain, 1.0) } else { 1.0 }
    }

    pub fn has_sample_steps(&self) -> bool {
        self.program.has_phase(Phase::Sample)
    }
}
