//! A session with a twin: one plan, then any number of recordings.

use std::time::Duration;

use skewless::{Error, ErrorKind, Result};
use skewless_boards::Board;
use skewless_core::plan::Plan;
use skewless_twin::protocol::{Cost, Fault, Info, MAX_BODY, Reply, Request, Unit, VERSION};

use super::failure;
use super::line::{Line, Transport};

/// A damaged byte costs a whole request, so on a lossy line they are this short unless one hop is longer.
const LOSSY_BODY: usize = 512;
/// This bounds the work between two replies, and with it the time that the host must wait for one.
const HOPS_PER_REQUEST: usize = 64;
const REFLASH: &str = "use the twin of this release: `skewless twin --board NAME -o twin.elf`";

/// A twin that runs a plan.
pub struct Twin {
    line: Line,
    output_bytes: usize,
    /// The board's name, as the twin gives it.
    pub board: String,
    /// What its costs count.
    pub unit: Unit,
    /// The RAM of the pipeline and its arena there.
    pub ram_bytes: u32,
    /// The bytes of samples that one request should have: whole hops, if a hop fits.
    pub push_bytes: usize,
    /// All the work inside the pipeline so far.
    pub cost: Cost,
}

/// What came of pushing samples or of flushing.
pub struct Answer {
    /// The bytes of whole outputs.
    pub outputs: Vec<u8>,
    /// Whether the pipeline stopped at a non-finite sample or result, and was reset.
    pub refused: bool,
}

impl Twin {
    /// Greets the twin, checks that it is sound and has room, and starts `plan` on it.
    pub fn start(
        transport: impl Transport + 'static,
        expected: Option<&Board>,
        timeout: Duration,
        plan: Plan<'_>,
    ) -> Result<Self> {
        let mut line = Line::new(Box::new(transport), timeout);
        let is_lossy = line.is_lossy();
        let info = match line.ask(Request::Hello)? {
            Reply::Info(info) => info,
            other => return Err(refusal(other)),
        };
        if let Some(expected) = expected.filter(|expected| expected.name != info.board) {
            return Err(failure(format!("the twin was built for {}, not for {}", info.board, expected.name)));
        }
        check(&info, plan)?;
        let (board, unit) = (info.board.to_owned(), info.unit);

        let hop_bytes = plan.hop() * plan.channels() * plan.input_dtype().size();
        let longest = (info.max_body as usize).clamp(4, MAX_BODY) / 4 * 4;
        let preferred = if is_lossy { longest.min(LOSSY_BODY) } else { longest };
        let push_bytes = (hop_bytes * (preferred / hop_bytes).clamp(1, HOPS_PER_REQUEST)).min(longest);

        let bytes: Vec<u8> = plan.words().iter().flat_map(|word| word.to_le_bytes()).collect();
        let load = Request::Load(plan.words().len() as u32);
        for request in [load].into_iter().chain(bytes.chunks(preferred).map(Request::Words)) {
            match line.ask(request)? {
                Reply::Accepted => {}
                other => return Err(refusal(other)),
            }
        }
        let ram_bytes = match line.ask(Request::Start)? {
            Reply::Ready { fingerprint, ram_bytes } if fingerprint == plan.fingerprint() => ram_bytes,
            Reply::Ready { fingerprint, .. } => {
                let message = format!("the device runs plan {fingerprint:016x}, not {:016x}", plan.fingerprint());
                return Err(failure(message).with_help(REFLASH));
            }
            other => return Err(refusal(other)),
        };
        let output_bytes = plan.output_shape().len() * plan.output_dtype().size();
        Ok(Self { line, output_bytes, board, unit, ram_bytes, push_bytes, cost: Cost::default() })
    }

    /// Runs up to [`Self::push_bytes`] of samples.
    pub fn push(&mut self, samples: &[u8]) -> Result<Answer> {
        self.collect(Request::Push(samples))
    }

    /// Ends a recording, which resets the pipeline.
    pub fn finish(&mut self) -> Result<Answer> {
        self.collect(Request::Finish)
    }

    /// How many times a request had to be repeated.
    pub fn retries(&self) -> u64 {
        self.line.retries
    }

    fn collect(&mut self, mut request: Request<'_>) -> Result<Answer> {
        let mut all = Vec::new();
        loop {
            match self.line.ask(request)? {
                Reply::Partial(outputs) => all.extend(outputs),
                Reply::Complete { cost, refused, outputs }
                    if (all.len() + outputs.len()).is_multiple_of(self.output_bytes) =>
                {
                    all.extend(outputs);
                    self.cost.add(cost);
                    return Ok(Answer { outputs: all, refused });
                }
                other => return Err(refusal(other)),
            }
            request = Request::More;
        }
    }
}

fn check(info: &Info<'_>, plan: Plan<'_>) -> Result<()> {
    let board = info.board;
    if !info.passed_self_test {
        return Err(failure(format!("{board} failed the self-test: its arithmetic does not give the known answers"))
            .with_help("its firmware must not flush subnormals to zero, change the rounding mode or be vectorized"));
    }
    let (tables, arena) = (size_of_val(plan.words()), 4 * plan.arena_len());
    let (ram, flash) = (info.ram_bytes as usize, info.flash_bytes as usize);
    let (needs, has) = match flash {
        0 if tables + arena > ram => {
            (format!("{} bytes of RAM ({tables} for its tables and {arena} for its arena)", tables + arena), ram)
        }
        1.. if arena > ram => (format!("{arena} bytes of RAM for its arena"), ram),
        1.. if tables > flash => (format!("{tables} bytes of flash for its tables"), flash),
        _ => return Ok(()),
    };
    let message =
        format!("the plan is too large for {board}: it needs {needs}, and the board has {has} beside the twin");
    Err(Error::new(ErrorKind::Limit, message).with_help("use a smaller frame, FFT or stack, or a larger board"))
}

/// The error for a reply that is not the one that was hoped for.
fn refusal(reply: Reply<'_>) -> Error {
    let (message, help) = match reply {
        Reply::OtherVersion(version) => {
            let message = format!("the device speaks version {version} of the twin protocol, and this is {VERSION}");
            return failure(message).with_help(if version > VERSION { "upgrade skewless" } else { REFLASH });
        }
        Reply::Fault(Fault::NoSession) => {
            ("transport fault: the device was reset during the run", "check its power, and run this again")
        }
        Reply::Fault(Fault::StackOverflow) => ("the twin's stack overflowed", "use a board with more RAM"),
        Reply::Fault(Fault::InvalidPlan) => ("the device does not accept the plan", REFLASH),
        Reply::Fault(Fault::TooLarge) => ("the device has no room for the plan", "use a board with more RAM"),
        _ => ("the device does not follow the twin protocol", REFLASH),
    };
    failure(message).with_help(help)
}
