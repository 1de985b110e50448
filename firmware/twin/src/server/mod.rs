//! The twin: sessions, and the loading of a plan.

mod link;
mod store;
mod stream;

use skewless_boards::BOARD;
use skewless_boards::memory::{self, PaintedStack};
use skewless_core::pipeline::self_test;

use self::link::Link;
use self::store::Store;
use self::stream::Streamer;
use crate::meter::Meter;
use crate::protocol::{Fault, Info, MAX_BODY, Reply, Request, Unit, frame_len};

/// The longest body of a request, and the most bytes of outputs in a reply.
const BUFFER_BYTES: (usize, usize) = match BOARD.ram.bytes / 1024 {
    ..=16 => (768, 192),
    17..=256 => (4096, 512),
    _ => (MAX_BODY, 8192),
};

/// Answers the host for ever.
pub fn serve() -> ! {
    let stack = PaintedStack::new();
    let mut ram = memory::take_spare();
    let mut take = |bytes: usize| ram.split_off_mut(..bytes.div_ceil(4)).unwrap_or_default();
    let (request_bytes, output_bytes) = BUFFER_BYTES;
    let request = bytemuck::cast_slice_mut(take(frame_len(request_bytes)));
    let reply = bytemuck::cast_slice_mut(take(frame_len(Reply::COMPLETE_HEADER + output_bytes)));
    let mut streamer = Streamer {
        link: Link::new(request, reply),
        meter: Meter::default(),
        samples: take(request_bytes),
        outputs: bytemuck::cast_slice_mut(take(output_bytes)),
        stack,
    };
    let mut store = Store::new(ram);

    let mut has_session = false;
    loop {
        let reply = match streamer.link.request() {
            Some(Request::Hello) => {
                has_session = true;
                Ok(Reply::Info(info(&store)))
            }
            _ if !has_session => Err(Fault::NoSession),
            Some(Request::Load(words)) => store.announce(words as usize).map(|()| Reply::Accepted),
            Some(Request::Words(bytes)) => store.append(bytes).map(|()| Reply::Accepted),
            Some(Request::Start) => match store.split().and_then(|(plan, room)| streamer.run(plan, room)) {
                Ok(()) => continue,
                Err(fault) => Err(fault),
            },
            _ => Err(Fault::Unexpected),
        };
        streamer.link.reply(reply.unwrap_or_else(Reply::Fault));
    }
}

// Out of line, so that the self-test's buffers are off the stack while a pipeline runs.
#[inline(never)]
fn info(store: &Store) -> Info<'static> {
    Info {
        unit: if BOARD.is_emulated() { Unit::Instructions } else { Unit::Cycles },
        passed_self_test: self_test(),
        max_body: BUFFER_BYTES.0 as u32,
        ram_bytes: store.ram_bytes(),
        flash_bytes: store.flash_bytes(),
        board: BOARD.name,
    }
}
