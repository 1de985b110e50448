//! The queue from the interrupt to the main loop, and the count of what was lost on the way.

use heapless::spsc::Producer;

/// The gaps in the stream so far.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Faults {
    /// The main loop or the interrupt was too late for some samples.
    pub overruns: u32,
    pub sensor_errors: u32,
}

/// Every message carries the totals, so a fault is known at its place in the stream even if the queue was full then.
pub struct Message<Block> {
    pub time_us: u32,
    pub faults: Faults,
    pub block: Option<Block>,
}

/// The interrupt's end of the queue.
pub struct Sender<Block: 'static> {
    queue: Producer<'static, Message<Block>>,
    period_us: u32,
    faults: Faults,
    /// When the last block came, if no fault has come since.
    last_us: Option<u32>,
    is_dropping: bool,
}

impl<Block> Sender<Block> {
    /// For a sensor that has a block every `period_us`.
    pub fn new(queue: Producer<'static, Message<Block>>, period_us: u32) -> Self {
        Self { queue, period_us, faults: Faults::default(), last_us: None, is_dropping: false }
    }

    pub fn send(&mut self, time_us: u32, block: Block) {
        // The sensor or the DMA may have overwritten a block while the interrupt was held up. Which one is unknown.
        if self.last_us.is_some_and(|last_us| time_us.wrapping_sub(last_us) > self.period_us * 3 / 2) {
            return self.overrun(time_us);
        }
        self.last_us = Some(time_us);
        let is_dropped = self.queue.enqueue(Message { time_us, faults: self.faults, block: Some(block) }).is_err();
        if is_dropped && !self.is_dropping {
            self.faults.overruns = self.faults.overruns.wrapping_add(1);
        }
        self.is_dropping = is_dropped;
    }

    pub fn overrun(&mut self, time_us: u32) {
        self.faults.overruns = self.faults.overruns.wrapping_add(1);
        self.report(time_us);
    }

    pub fn sensor_error(&mut self, time_us: u32) {
        self.faults.sensor_errors = self.faults.sensor_errors.wrapping_add(1);
        self.report(time_us);
    }

    /// Tells the main loop at once, since a dead sensor sends no more blocks.
    fn report(&mut self, time_us: u32) {
        self.last_us = None;
        // If the queue is full, the next message that fits has the same totals.
        let _ = self.queue.enqueue(Message { time_us, faults: self.faults, block: None });
    }
}
