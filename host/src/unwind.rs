//! Catching the panics that other crates' decoders raise on damaged files.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `decode`. A panic in it is not printed, and its text is the error. Do not use the decoder again after that.
pub(crate) fn catch<T>(decode: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    // A panic that aborts must still be heard, and a thread that is unwinding may not change the hook.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_EXPECTED.get() {
                    report(panic);
                }
            }));
        });
    }
    let outer = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_EXPECTED.set(outer);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        text.unwrap_or("the decoder gave up").to_owned()
    })
}
