//! Counting the differences between two streams of features.

use std::path::{Path, PathBuf};

/// What one side gave for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Bits(u32),
    /// Its outputs had ended.
    Nothing,
    /// It had stopped at a non-finite result.
    Refusal,
}

/// A value on which the host and the device disagree.
#[derive(Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub path: PathBuf,
    /// The place among the recording's outputs, and the place in that output.
    pub output: u64,
    pub feature: usize,
    pub host: Value,
    pub device: Value,
}

#[derive(Default)]
pub struct Tally {
    value_bytes: usize,
    output_len: u64,
    /// The bytes that one side has given and the other has not yet.
    host: Vec<u8>,
    device: Vec<u8>,
    path: PathBuf,
    values_before_recording: u64,
    pub recordings: usize,
    pub values: u64,
    /// Values that differ or that one side lacks, and refusals by one side alone.
    pub mismatches: u64,
    /// Takes that both sides refused.
    pub errors: u64,
    pub first_mismatch: Option<Mismatch>,
}

impl Tally {
    /// For outputs of `output_len` values of `value_bytes` each.
    pub fn new(value_bytes: usize, output_len: usize) -> Self {
        Self { value_bytes, output_len: output_len.max(1) as u64, ..Self::default() }
    }

    pub fn outputs(&self) -> u64 {
        self.values / self.output_len
    }

    pub fn start_recording(&mut self, path: &Path) {
        (self.path, self.values_before_recording) = (path.to_owned(), self.values);
        self.recordings += 1;
    }

    /// Takes whole values from the host.
    pub fn add_host(&mut self, bytes: &[u8]) {
        self.host.extend(bytes);
    }

    /// Takes whole values from the device.
    pub fn add_device(&mut self, bytes: &[u8]) {
        self.device.extend(bytes);
        self.compare(self.host.len().min(self.device.len()), [Value::Nothing; 2]);
    }

    /// Settles all that either side has given, now that both pipelines are reset.
    pub fn end_take(&mut self, host_refused: bool, device_refused: bool) {
        let ends = [host_refused, device_refused].map(|refused| if refused { Value::Refusal } else { Value::Nothing });
        self.compare(self.host.len().max(self.device.len()), ends);
        self.note(ends);
        self.errors += u64::from(host_refused && device_refused);
    }

    /// Compares the next `len` bytes. A side that has fewer gives its entry in `ends`.
    fn compare(&mut self, len: usize, ends: [Value; 2]) {
        for start in (0..len).step_by(self.value_bytes) {
            let value = |bytes: &[u8]| {
                let bytes = bytes.get(start..start + self.value_bytes)?;
                Some(Value::Bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte))))
            };
            self.note([value(&self.host).unwrap_or(ends[0]), value(&self.device).unwrap_or(ends[1])]);
            self.values += 1;
        }
        for bytes in [&mut self.host, &mut self.device] {
            bytes.drain(..len.min(bytes.len()));
        }
    }

    fn note(&mut self, [host, device]: [Value; 2]) {
        if host != device {
            let place = self.values - self.values_before_recording;
            let (output, feature) = (place / self.output_len, (place % self.output_len) as usize);
            self.first_mismatch.get_or_insert_with(|| Mismatch {
                path: self.path.clone(),
                output,
                feature,
                host,
                device,
            });
            self.mismatches += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(host: &[f32], device: &[f32], refused: [bool; 2]) -> Tally {
        let mut tally = Tally::new(4, 2);
        tally.start_recording(Path::new("a.wav"));
        // The device runs ahead, a value at a time.
        bytemuck::cast_slice(device).chunks(4).for_each(|bytes| tally.add_device(bytes));
        tally.add_host(bytemuck::cast_slice(host));
        tally.end_take(refused[0], refused[1]);
        tally
    }

    fn first(tally: &Tally) -> (u64, usize, Value, Value) {
        let mismatch = tally.first_mismatch.as_ref().unwrap();
        (mismatch.output, mismatch.feature, mismatch.host, mismatch.device)
    }

    #[test]
    fn bits_are_compared_and_not_numbers() {
        let tally = tally(&[1.0, 2.0, 3.0, 0.0], &[1.0, 2.0, 3.0, -0.0], [false; 2]);
        assert_eq!((tally.outputs(), tally.mismatches), (2, 1));
        assert_eq!(first(&tally), (1, 1, Value::Bits(0), Value::Bits(0x8000_0000)));
    }

    #[test]
    fn a_missing_or_surplus_output_is_a_mismatch() {
        let one = Value::Bits(0x3F80_0000);
        let (missing, surplus) = (tally(&[1.0; 4], &[1.0; 2], [false; 2]), tally(&[1.0; 2], &[1.0; 4], [false; 2]));
        assert_eq!((missing.mismatches, first(&missing)), (2, (1, 0, one, Value::Nothing)));
        assert_eq!((surplus.mismatches, first(&surplus)), (2, (1, 0, Value::Nothing, one)));
    }

    #[test]
    fn a_refusal_matches_only_a_refusal_at_the_same_output() {
        let both = tally(&[1.0; 2], &[1.0; 2], [true; 2]);
        assert_eq!((both.mismatches, both.errors), (0, 1));
        let alone = tally(&[1.0; 2], &[1.0; 2], [false, true]);
        assert_eq!((alone.mismatches, alone.errors, first(&alone)), (1, 0, (1, 0, Value::Nothing, Value::Refusal)));
        assert_eq!(tally(&[1.0; 2], &[1.0; 4], [true; 2]).mismatches, 2);
    }
}
