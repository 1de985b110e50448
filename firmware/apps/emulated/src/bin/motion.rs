//! The motion application, with a simulated accelerometer.

#![no_std]
#![no_main]

use cortex_m_rt::{entry, exception};
use skewless_apps::motion::{self, Memory, POLL_US, SAMPLE_US, Sampler};
use skewless_apps_emulated::accelerometer::{self, Bus};
use skewless_apps_emulated::{Event, LEDS, Script, Shared, log_features, run};

static SAMPLING: Shared<Option<(Sampler<Bus>, Script)>> = Shared::new(None);

#[entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::empty();
    let (sampler, mut app) = motion::start(MEMORY, Bus, LEDS);
    SAMPLING.with(|sampling| *sampling = Some((sampler, Script::open())));
    run(POLL_US, || app.poll(log_features))
}

#[exception]
fn SysTick() {
    static mut TIME_US: u32 = 0;
    static mut EVENT: Event = Event::None;
    SAMPLING.with(|sampling| {
        let (sampler, script) = sampling.as_mut()?;
        if TIME_US.is_multiple_of(SAMPLE_US) {
            let mut milli_g = [0; 3];
            *EVENT = script.step(&mut milli_g)?;
            accelerometer::measure(*EVENT, milli_g);
        }
        if *EVENT != Event::Masked {
            sampler.poll(*TIME_US);
        }
        *TIME_US += POLL_US;
        Some(())
    });
}
