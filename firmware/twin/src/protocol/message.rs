//! The requests of the host and the replies of the twin. Numbers are little-endian.

use super::VERSION;
use super::frame::{self, Packet};

/// What the host asks. The twin never speaks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// Starts a session, from any state.
    Hello,
    /// Announces a plan of this many words, in place of any other.
    Load(u32),
    /// The next whole words of the plan.
    Words(&'a [u8]),
    /// Validates the plan and sets up its pipeline.
    Start,
    /// The next whole samples, interleaved, of the plan's input type.
    Push(&'a [u8]),
    /// Flushes the pipeline, which resets it.
    Finish,
    /// Asks for what follows a [`Reply::Partial`].
    More,
}

/// What the twin answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    /// To `Hello`.
    Info(Info<'a>),
    /// To `Hello`, from a twin that speaks this other version of the protocol.
    OtherVersion(u16),
    /// To `Load` and `Words`.
    Accepted,
    /// To `Start`.
    Ready {
        /// The plan's fingerprint, as the device reads it.
        fingerprint: u64,
        /// The RAM of the pipeline and its arena.
        ram_bytes: u32,
    },
    /// To `Push`, `Finish` and `More`: bytes of outputs, with more to come.
    Partial(&'a [u8]),
    /// To the same: the last bytes of outputs.
    Complete {
        /// The work inside the pipeline for the whole request.
        cost: Cost,
        /// Whether the pipeline stopped at a non-finite sample or result, and was reset.
        refused: bool,
        /// The bytes.
        outputs: &'a [u8],
    },
    /// To any request.
    Fault(Fault),
}

/// What a twin says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info<'a> {
    /// What its costs count.
    pub unit: Unit,
    /// Whether the core's known answers came out right.
    pub passed_self_test: bool,
    /// The longest body of a request that it takes.
    pub max_body: u32,
    /// The RAM that it has for the arena, and for the plan if `flash_bytes` is 0.
    pub ram_bytes: u32,
    /// The flash that it has for the plan.
    pub flash_bytes: u32,
    /// The name of its board.
    pub board: &'a str,
}

/// What a [`Cost`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Instructions, under an emulator.
    Instructions = 1,
    /// Cycles of the processor.
    Cycles = 2,
}

/// Work inside a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// All of it.
    pub total: u64,
    /// The most that one hop of samples took.
    pub worst_hop: u64,
}

/// Why a request was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A damaged frame arrived. The reply's sequence number means nothing.
    Garbled = 1,
    /// There has been no `Hello` since the device was reset.
    NoSession = 2,
    /// The request is unknown, malformed or out of order.
    Unexpected = 3,
    /// The plan or its arena does not fit.
    TooLarge = 4,
    /// The device's core does not accept the plan.
    InvalidPlan = 5,
    /// The stack reached its limit, so no result can be trusted until the device is reset.
    StackOverflow = 6,
}

impl<'a> Request<'a> {
    /// Writes this request's frame, and returns its length if it fits in `wire`.
    pub fn encode(&self, sequence: u16, wire: &mut [u8]) -> Option<usize> {
        let mut encode = |kind, body: &[u8]| frame::encode(sequence, kind, &[body], wire);
        match *self {
            Self::Hello => encode(0x01, &[]),
            Self::Load(words) => encode(0x02, &words.to_le_bytes()),
            Self::Words(bytes) => encode(0x03, bytes),
            Self::Start => encode(0x04, &[]),
            Self::Push(bytes) => encode(0x05, bytes),
            Self::Finish => encode(0x06, &[]),
            Self::More => encode(0x07, &[]),
        }
    }

    /// The request in `packet`, if it is one.
    pub fn decode(packet: Packet<'a>) -> Option<Self> {
        Some(match (packet.kind, packet.body) {
            // A later version may add a body, and must still learn which version answers.
            (0x01, _) => Self::Hello,
            (0x02, words) => Self::Load(u32::from_le_bytes(words.try_into().ok()?)),
            (0x03, bytes) => Self::Words(bytes),
            (0x04, []) => Self::Start,
            (0x05, bytes) => Self::Push(bytes),
            (0x06, []) => Self::Finish,
            (0x07, []) => Self::More,
            _ => return None,
        })
    }
}

impl<'a> Reply<'a> {
    /// The bytes of a [`Reply::Complete`] before its outputs.
    pub const COMPLETE_HEADER: usize = 17;

    /// Writes this reply's frame, and returns its length if it fits in `wire`.
    pub fn encode(&self, sequence: u16, wire: &mut [u8]) -> Option<usize> {
        let mut encode = |kind, parts: &[&[u8]]| frame::encode(sequence, kind, parts, wire);
        match *self {
            Self::Info(info) => {
                let flags = [info.unit as u8, info.passed_self_test.into()];
                let sizes = [info.max_body, info.ram_bytes, info.flash_bytes].map(u32::to_le_bytes);
                encode(0x81, &[&VERSION.to_le_bytes(), &flags, sizes.as_flattened(), info.board.as_bytes()])
            }
            Self::OtherVersion(version) => encode(0x81, &[&version.to_le_bytes()]),
            Self::Accepted => encode(0x82, &[]),
            Self::Ready { fingerprint, ram_bytes } => {
                encode(0x83, &[&fingerprint.to_le_bytes(), &ram_bytes.to_le_bytes()])
            }
            Self::Partial(outputs) => encode(0x84, &[outputs]),
            Self::Complete { cost, refused, outputs } => {
                encode(0x85, &[&cost.total.to_le_bytes(), &cost.worst_hop.to_le_bytes(), &[refused.into()], outputs])
            }
            Self::Fault(fault) => encode(0x86, &[&[fault as u8]]),
        }
    }

    /// The reply in `packet`, if it is one.
    pub fn decode(packet: Packet<'a>) -> Option<Self> {
        let mut body = Fields(packet.body);
        let reply = match packet.kind {
            0x81 => match u16::from_le_bytes(body.take()?) {
                VERSION => Self::Info(Info {
                    unit: body.one_of([Unit::Instructions, Unit::Cycles])?,
                    passed_self_test: body.flag()?,
                    max_body: body.u32()?,
                    ram_bytes: body.u32()?,
                    flash_bytes: body.u32()?,
                    board: str::from_utf8(body.rest()).ok()?,
                }),
                other => return Some(Self::OtherVersion(other)),
            },
            0x82 => Self::Accepted,
            0x83 => Self::Ready { fingerprint: body.u64()?, ram_bytes: body.u32()? },
            0x84 => Self::Partial(body.rest()),
            0x85 => Self::Complete {
                cost: Cost { total: body.u64()?, worst_hop: body.u64()? },
                refused: body.flag()?,
                outputs: body.rest(),
            },
            0x86 => {
                use Fault::*;
                Self::Fault(body.one_of([Garbled, NoSession, Unexpected, TooLarge, InvalidPlan, StackOverflow])?)
            }
            _ => return None,
        };
        body.rest().is_empty().then_some(reply)
    }
}

impl Cost {
    /// Adds the work of `other`.
    pub fn add(&mut self, other: Self) {
        self.total = self.total.saturating_add(other.total);
        self.worst_hop = self.worst_hop.max(other.worst_hop);
    }
}

/// The unread part of a body.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    fn flag(&mut self) -> Option<bool> {
        self.take().and_then(|[byte]| (byte < 2).then_some(byte == 1))
    }

    /// A byte that numbers `choices` from 1.
    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> Option<T> {
        let [byte] = self.take()?;
        choices.get(usize::from(byte.checked_sub(1)?)).copied()
    }

    fn rest(&mut self) -> &'a [u8] {
        core::mem::take(&mut self.0)
    }
}
