//! Classifies sounds from a microphone.

use embedded_hal::digital::OutputPin;
use heapless::spsc::Queue;
use micromath::F32Ext;
use skewless_core::include_plan;
use skewless_core::plan::Plan;

use crate::App;
use crate::classifier::Model;
use crate::handoff::{Message, Sender};

const PLAN: Plan<'static> = include_plan!("../../models/audio/fitted.plan");
const MODEL: Model = include!("../../models/audio/model.rs").trained_on(PLAN);
const _: () = assert!(PLAN.rate() == RATE as f64 && PLAN.channels() == 1, "the microphone gives 16 kHz mono");

/// The samples per second that the board must deliver.
pub const RATE: u32 = 16_000;
/// The samples in each of the two DMA buffers.
pub const BLOCK_LEN: usize = 160;
/// The time that it takes to fill one.
pub const BLOCK_US: u32 = BLOCK_LEN as u32 * 1_000_000 / RATE;

/// A microphone takes tens of milliseconds to wake once it has a clock, and the decimation filter then settles.
const SETTLING_BLOCKS: u8 = 10;

type Block = [i16; BLOCK_LEN];

/// The application's buffers. The queue lets the main loop fall 70 ms behind.
pub struct Memory {
    arena: [u32; PLAN.arena_len()],
    queue: Queue<Message<Block>, 8>,
}

impl Memory {
    /// The first value of a `static`.
    pub const fn empty() -> Self {
        Self { arena: [0; _], queue: Queue::new() }
    }
}

/// The interrupt's half of the application, and the main loop's.
pub fn start<Led: OutputPin, const LEDS: usize>(
    memory: &'static mut Memory,
    leds: [Led; LEDS],
) -> (Sampler, App<i16, BLOCK_LEN, [Led; LEDS]>) {
    let (producer, consumer) = memory.queue.split();
    let sampler = Sampler { sender: Sender::new(producer, BLOCK_US), settling: SETTLING_BLOCKS, is_dead: false };
    (sampler, App::new(consumer, (PLAN, &mut memory.arena), &MODEL, log_level, leds))
}

/// Takes the microphone's blocks, in the interrupt.
pub struct Sampler {
    sender: Sender<Block>,
    settling: u8,
    is_dead: bool,
}

impl Sampler {
    /// Call this as each DMA buffer fills, with the time of a free-running clock.
    pub fn take(&mut self, time_us: u32, block: &Block) {
        if self.settling > 0 {
            self.settling -= 1;
        } else if block.iter().any(|&sample| sample != block[0]) {
            self.is_dead = false;
            self.sender.send(time_us, *block);
        } else if !self.is_dead {
            // A live microphone always has noise of its own. A loose or unpowered one must not pass for silence.
            self.is_dead = true;
            self.sender.sensor_error(time_us);
        }
    }
}

fn log_level(block: &Block) {
    let energy: f32 = block.iter().map(|&sample| f32::from(sample) * f32::from(sample)).sum();
    // micromath's logarithm is at its best above 1, so full scale is taken off afterwards.
    const FULL_SCALE_DB: f32 = 90.309;
    let level = 10.0 * F32Ext::log10((energy / BLOCK_LEN as f32).max(1.0)) - FULL_SCALE_DB;
    defmt::info!("level {=i8} dBFS", F32Ext::round(level) as i8);
}
