//! The audio application, with a simulated microphone.

#![no_std]
#![no_main]

use cortex_m_rt::{entry, exception};
use skewless_apps::audio::{self, BLOCK_LEN, BLOCK_US, Memory, Sampler};
use skewless_apps_emulated::{Event, LEDS, Script, Shared, log_features, run};

static SAMPLING: Shared<Option<(Sampler, Script)>> = Shared::new(None);

#[entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::empty();
    let (sampler, mut app) = audio::start(MEMORY, LEDS);
    SAMPLING.with(|sampling| *sampling = Some((sampler, Script::open())));
    run(BLOCK_US, || app.poll(log_features))
}

#[exception]
fn SysTick() {
    static mut TIME_US: u32 = 0;
    static mut DMA_BUFFER: [i16; BLOCK_LEN] = [0; _];
    SAMPLING.with(|sampling| {
        let (sampler, script) = sampling.as_mut()?;
        if script.step(DMA_BUFFER)? != Event::Masked {
            sampler.take(*TIME_US, DMA_BUFFER);
        }
        *TIME_US += BLOCK_US;
        Some(())
    });
}
