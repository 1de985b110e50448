//! Choosing the passes of an FFT, and tracking which bin each leaves in which row.

use std::f64::consts::TAU;

use skewless_core::__private::Opcode;

use super::program::{Call, Program, Role, View, float};

/// Whether `size` has no prime factor but 2, 3 and 5.
pub fn is_smooth(size: usize) -> bool {
    [2, 3, 5].into_iter().fold(size, |rest, prime: usize| rest / prime.pow(multiplicity(rest, prime))) == 1
}

/// The radices of an FFT.
pub struct Passes {
    /// What they transform: the size, or twice an odd one, whose bins are then every second.
    pub len: usize,
    pub first: usize,
    pub later: Vec<usize>,
}

impl Passes {
    /// Those for a smooth `size`. The first takes the factors of 2 that are left over from radix 8.
    pub fn of(size: usize) -> Self {
        let len = if size.is_multiple_of(2) { size } else { 2 * size };
        let twos = multiplicity(len, 2);
        let counts = [(5, multiplicity(len, 5)), (3, multiplicity(len, 3)), (8, (twos - 1) / 3)];
        let later = counts.into_iter().flat_map(|(radix, count)| std::iter::repeat_n(radix, count as usize));
        Self { len, first: 1 << (1 + (twos - 1) % 3), later: later.collect() }
    }
}

/// The steps from a frame to its power spectrum.
pub struct Fft {
    /// See [`Passes::len`].
    len: usize,
    size: usize,
    /// The samples that the first pass reads, which is at least half of `len`.
    live: usize,
    first: Vec<Call>,
    middle: Vec<Call>,
    last: Call,
}

impl Fft {
    /// An FFT of a smooth `size`, of frames as long as `window` and no longer than `size`.
    pub fn new(program: &mut Program, window: &[f64], size: usize) -> Self {
        let Passes { len, first: first_radix, later: mut radices } = Passes::of(size);
        let ends_with_8 = radices.pop_if(|radix| *radix == 8).is_some();

        let live = window.len().max(len / 2);
        let first = first_passes(program, window, live, first_radix, len / first_radix);
        let mut rows = Rows::new(first_radix);
        let middle = radices.into_iter().map(|radix| rows.split(program, radix, len)).collect();
        Self { len, size, live, first, middle, last: rows.finish(program, ends_with_8) }
    }

    /// Adds the steps for one frame, and returns its `size / 2 + 1` powers.
    pub fn power(&self, program: &mut Program, mut frame: View) -> View {
        if frame.len < self.live {
            let padded = program.buffer(Role::Scratch, self.live);
            program.copy(frame, padded);
            frame = padded;
        }
        let rows = program.buffer(Role::Scratch, self.len);
        self.first.iter().for_each(|&call| program.step(call, frame, rows));
        self.middle.iter().for_each(|&call| program.step(call, View::NONE, rows));
        let spectrum = program.apply(self.last, rows, self.len / 2 + 1);
        if self.len == self.size {
            return spectrum;
        }
        let every_second = program.call(Opcode::Pick, [2]);
        program.apply(every_second, spectrum, self.size / 2 + 1)
    }
}

/// The columns that reach one sample further into the frame come first, and have their own step.
fn first_passes(program: &mut Program, window: &[f64], live: usize, radix: usize, width: usize) -> Vec<Call> {
    use Opcode::*;
    let opcodes: &[Opcode] = match radix {
        2 => &[FftFirst2Of1, FftFirst2Of2],
        4 => &[FftFirst4Of2, FftFirst4Of3, FftFirst4Of4],
        _ => &[FftFirst8Of4, FftFirst8Of5, FftFirst8Of6, FftFirst8Of7, FftFirst8Of8],
    };
    let groups = [(0..live % width, live / width + 1), (live % width..width, live / width)];
    let groups = groups.into_iter().filter(|(columns, _)| !columns.is_empty());
    groups
        .map(|(columns, samples)| {
            let weight = |index: usize| float(window.get(index).copied().unwrap_or(0.0));
            let weights =
                columns.clone().flat_map(|column| (0..samples).map(move |sample| weight(column + sample * width)));
            program.call(
                opcodes[samples - radix / 2],
                [columns.start as u32, columns.len() as u32].into_iter().chain(weights),
            )
        })
        .collect()
}

/// The matrix between two passes.
pub struct Rows {
    /// The length of the transforms so far.
    span: usize,
    /// The bin in each row.
    bins: Vec<usize>,
}

impl Rows {
    /// The matrix after a first pass of `radix`.
    pub fn new(radix: usize) -> Self {
        Self { span: radix, bins: (0..radix / 2).collect() }
    }

    fn split(&mut self, program: &mut Program, radix: usize, len: usize) -> Call {
        let width = len / (self.span * radix);
        let opcode = match (radix, width) {
            (3, _) => Opcode::FftSplit3,
            (5, _) => Opcode::FftSplit5,
            (_, 8) => Opcode::FftSplit8By8,
            _ => Opcode::FftSplit8,
        };
        program.call(opcode, std::iter::once(width as u32).chain(self.merge(radix).into_iter().map(float)))
    }

    /// Follows a pass of `radix`, and returns its twiddles.
    pub fn merge(&mut self, radix: usize) -> Vec<f64> {
        let (span, lower) = (self.span, radix.div_ceil(2));
        let twiddles = self.bins[1..].iter().flat_map(|&bin| self.twiddles(bin, radix)).collect();

        // These orders are those of the core's two butterflies.
        let packed = (0..radix).map(|i| if i < lower { i * span } else { (i - lower) * span + span / 2 });
        let complex =
            |&bin: &usize| (0..radix).map(move |i| if i < lower { bin + i * span } else { (radix - i) * span - bin });
        *self = Self { span: span * radix, bins: packed.chain(self.bins[1..].iter().flat_map(complex)).collect() };
        twiddles
    }

    pub fn row_of_bin(&self) -> Vec<u32> {
        let mut rows = vec![0; self.bins.len()];
        self.bins.iter().zip(0..).for_each(|(&bin, row)| rows[bin] = row);
        rows
    }

    fn finish(&self, program: &mut Program, ends_with_8: bool) -> Call {
        let row_of_bin = self.row_of_bin();
        if !ends_with_8 {
            return program.call(Opcode::FftPower, row_of_bin[1..].iter().copied());
        }
        let record = |&bin: &usize| std::iter::once(bin as u32).chain(self.twiddles(bin, 8).map(float));
        program.call(Opcode::FftLast8, self.bins[1..].iter().flat_map(record))
    }

    fn twiddles(&self, bin: usize, radix: usize) -> impl Iterator<Item = f64> + use<> {
        let span = self.span * radix;
        (1..radix).flat_map(move |part| {
            let (sin, cos) = libm::sincos(-TAU * (part * bin) as f64 / span as f64);
            [cos, sin]
        })
    }
}

/// How often `prime` divides `value`, which is not 0.
fn multiplicity(value: usize, prime: usize) -> u32 {
    (1..).take_while(|&power| value.is_multiple_of(prime.pow(power))).count() as u32
}
