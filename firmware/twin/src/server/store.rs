//! Where the plan and the arena live.

use skewless_boards::flash::SpareFlash;

use crate::protocol::Fault;

/// The plan goes into flash if the board offers some, and otherwise into the front of the RAM. The rest is the arena.
pub struct Store {
    ram: &'static mut [u32],
    flash: Option<SpareFlash>,
    announced: usize,
    received: usize,
}

impl Store {
    pub fn new(ram: &'static mut [u32]) -> Self {
        Self { ram, flash: SpareFlash::take(), announced: 0, received: 0 }
    }

    pub fn ram_bytes(&self) -> u32 {
        size_of_val(self.ram) as u32
    }

    pub fn flash_bytes(&self) -> u32 {
        self.flash.as_ref().map_or(0, |flash| 4 * flash.capacity() as u32)
    }

    /// Forgets the plan, and makes room for one of `words` words.
    pub fn announce(&mut self, words: usize) -> Result<(), Fault> {
        let fits = words <= self.flash.as_ref().map_or(self.ram.len(), SpareFlash::capacity);
        (self.announced, self.received) = (if fits { words } else { 0 }, 0);
        if let Some(flash) = &mut self.flash {
            flash.clear();
        }
        if fits { Ok(()) } else { Err(Fault::TooLarge) }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let (words, rest) = bytes.as_chunks();
        if !rest.is_empty() || words.len() > self.announced - self.received {
            return Err(Fault::Unexpected);
        }
        for word in words.iter().copied().map(u32::from_le_bytes) {
            match &mut self.flash {
                Some(flash) => flash.push(word),
                None => self.ram[self.received] = word,
            }
            self.received += 1;
        }
        Ok(())
    }

    /// The plan and the room for its arena, once all of the plan is there.
    pub fn split(&mut self) -> Result<(&[u32], &mut [u32]), Fault> {
        if self.received < self.announced {
            return Err(Fault::Unexpected);
        }
        Ok(match &self.flash {
            Some(flash) => (flash.words(), self.ram),
            None => {
                let (plan, room) = self.ram.split_at_mut(self.received);
                (plan, room)
            }
        })
    }
}
