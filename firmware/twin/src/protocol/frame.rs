//! Frames: a sequence number, a kind, a body and a CRC, in COBS between zero bytes.

use cobs::CobsEncoder;
use crc::{CRC_32_ISO_HDLC, Crc};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The most bytes that a frame with a body of `body` bytes takes on the wire.
pub const fn frame_len(body: usize) -> usize {
    cobs::max_encoding_length(2 + 1 + body + 4) + 3
}

/// The contents of a frame that arrived intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    /// The number of a request, which its reply repeats.
    pub sequence: u16,
    pub(super) kind: u8,
    pub(super) body: &'a [u8],
}

/// Writes the frame whose body is `parts` in a row, and returns its length if it fits.
pub(super) fn encode(sequence: u16, kind: u8, parts: &[&[u8]], wire: &mut [u8]) -> Option<usize> {
    // The leading zero ends whatever noise came before.
    let [first, rest @ ..] = wire else { return None };
    *first = 0;
    let mut encoder = CobsEncoder::new(rest);
    let mut digest = CRC.digest();
    for part in [&sequence.to_le_bytes()[..], &[kind]].iter().chain(parts) {
        digest.update(part);
        encoder.push(part).ok()?;
    }
    encoder.push(&digest.finalize().to_le_bytes()).ok()?;
    let end = 1 + encoder.finalize();
    *wire.get_mut(end)? = 0;
    Some(end + 1)
}

/// Finds the frames in a stream of bytes. One that outgrows the buffer `B` counts as damaged.
pub struct Receiver<B> {
    buffer: B,
    /// The bytes since the last zero, including any that did not fit.
    received: usize,
    /// The length of the frame that has just ended, less its CRC, if it is intact.
    intact: Option<usize>,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Receiver<B> {
    /// A receiver that has seen nothing. [`frame_len`] gives the size of `buffer`.
    pub fn new(buffer: B) -> Self {
        Self { buffer, received: 0, intact: None }
    }

    /// Takes the next byte, and returns whether it ended a frame, intact or not.
    pub fn feed(&mut self, byte: u8) -> bool {
        self.intact = None;
        if byte != 0 {
            if let Some(slot) = self.buffer.as_mut().get_mut(self.received) {
                *slot = byte;
            }
            self.received = self.received.saturating_add(1);
            return false;
        }
        let received = core::mem::take(&mut self.received);
        self.intact = self.buffer.as_mut().get_mut(..received).and_then(check);
        received > 0
    }

    /// The frame that the last byte ended, unless it was damaged.
    pub fn packet(&self) -> Option<Packet<'_>> {
        let (&[low, high, kind], body) = self.buffer.as_ref().get(..self.intact?)?.split_first_chunk()?;
        Some(Packet { sequence: u16::from_le_bytes([low, high]), kind, body })
    }
}

fn check(frame: &mut [u8]) -> Option<usize> {
    let len = cobs::decode_in_place(frame).ok()?;
    let (contents, crc) = frame.get(..len)?.split_last_chunk()?;
    (CRC.checksum(contents) == u32::from_le_bytes(*crc)).then_some(contents.len())
}
