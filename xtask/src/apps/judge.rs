//! Checks an application's log against the scene that it was given.

use anyhow::{Context, Result, bail, ensure};

use super::scene::{STEP_US, Scene};
use crate::oracle;

/// The most steps from a gap to the next stream: a sensor's silence, the wait to retry, and its settling.
const RECOVERY_STEPS: usize = 5 + 25 + 10;

pub struct Verdict {
    pub decisions: u64,
    pub stack: u64,
}

/// What an application did from a start or a reset to the next.
struct Stream {
    start: usize,
    /// The overruns and sensor errors before it.
    totals: [usize; 2],
    decisions: Vec<Decision>,
}

#[derive(Default)]
struct Decision {
    step: usize,
    label: String,
    percent: u8,
    led: Option<usize>,
    gauge: Option<f64>,
    features: Vec<u8>,
}

pub fn judge(scene: &Scene, log: &str) -> Result<Verdict> {
    let (streams, stack) = parse(log)?;
    ensure!(streams.len() == scene.gaps.len() + 1, "{} streams for {} gaps", streams.len(), scene.gaps.len());
    let mut recognized = [false; 4];
    for (index, stream) in streams.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| &scene.gaps[index]);
        let (earliest, totals) = before.map_or((0, [0, 0]), |gap| (gap.steps.end, gap.totals));
        ensure!(stream.totals == totals, "stream {index} follows the faults {:?}, not {totals:?}", stream.totals);
        let is_prompt = (earliest..=earliest + RECOVERY_STEPS).contains(&stream.start);
        ensure!(is_prompt, "stream {index} starts at step {}", stream.start);

        // Some samples from within a gap may still fit in the queue.
        let ends = scene.gaps.get(index).map_or(scene.steps()..scene.steps(), |gap| gap.steps.clone());
        let due = |end| (stream.start + scene.window - 1..end).step_by(scene.hop).collect::<Vec<_>>();
        let made: Vec<usize> = stream.decisions.iter().map(|decision| decision.step).collect();
        let is_regular = made.starts_with(&due(ends.start)) && due(ends.end).starts_with(&made);
        ensure!(is_regular && !made.is_empty(), "stream {index} has decisions at the steps {made:?}");

        // The host sees only this stream's samples, so a frame that was spliced across a gap would differ.
        let plan = format!("firmware/apps/models/{}/fitted.plan", scene.sensor.name);
        let host = oracle::features(&plan, &scene.sensor, scene.values(stream.start..ends.end))?;
        let device: Vec<u8> = stream.decisions.iter().flat_map(|decision| decision.features.clone()).collect();
        ensure!(!device.is_empty() && host.starts_with(&device), "stream {index} has other features than the host");

        for decision in &stream.decisions {
            let class = check(scene, decision).with_context(|| format!("at step {}", decision.step))?;
            class.into_iter().for_each(|class| recognized[class] = true);
        }
    }
    ensure!(recognized == [true; 4], "the scene does not test every class");
    Ok(Verdict { decisions: streams.iter().map(|stream| stream.decisions.len() as u64).sum(), stack })
}

/// Returns the true class, unless the window spans two.
fn check(scene: &Scene, decision: &Decision) -> Result<Option<usize>> {
    let Decision { step, label, percent, led, gauge, .. } = decision;
    ensure!(*led == scene.sensor.labels.iter().position(|name| name == label), "{label} lights the LED {led:?}");

    let values: Vec<f64> = scene.values(*step..step + 1).iter().copied().map(f64::from).collect();
    let exact = match values[..] {
        [x, y, z] => x.hypot(y).atan2(z.abs()).to_degrees(),
        _ => 10.0 * (values.iter().map(|value| (value / 32768.0).powi(2)).sum::<f64>() / values.len() as f64).log10(),
    };
    // micromath's square root is up to 6% off, which is 1.7 degrees of tilt, and the reading is rounded.
    ensure!(gauge.is_some_and(|gauge| (gauge - exact).abs() < 2.5), "the gauge reads {gauge:?}, not {exact:.1}");

    let class = step / scene.class_steps;
    if (step + 1 - scene.window) / scene.class_steps != class {
        return Ok(None);
    }
    let truth = scene.sensor.labels[class];
    ensure!(label == truth && (50..=100).contains(percent), "{truth} was taken for {label}, at {percent}%");
    Ok(Some(class))
}

/// The streams, and the depth of the stack.
fn parse(log: &str) -> Result<(Vec<Stream>, u64)> {
    let (mut streams, mut totals) = (Vec::<Stream>::new(), [0, 0]);
    let step = |seconds: &str| seconds.replace('.', "").parse::<usize>().map(|time_us| time_us / STEP_US);
    for line in log.lines() {
        let decisions = streams.last_mut().map(|stream| &mut stream.decisions);
        let words: Vec<&str> = line.split([' ', ',', '[', ']', '%']).filter(|word| !word.is_empty()).collect();
        match (&words[..], decisions) {
            (["pipeline", ..], None) => {}
            (["stack", bytes], _) => return Ok((streams, bytes.parse()?)),
            ([_, "gap:", overruns, "overruns", errors, ..], _) => totals = [overruns.parse()?, errors.parse()?],
            ([time, "stream", "starts"], _) => {
                streams.push(Stream { start: step(time)?, totals, decisions: Vec::new() })
            }
            ([time, "class", label, percent], Some(decisions)) => {
                let (step, label, percent) = (step(time)?, label.to_string(), percent.parse()?);
                decisions.push(Decision { step, label, percent, ..Decision::default() });
            }
            (["tilt" | "level", reading, _], Some(decisions)) => latest(decisions)?.gauge = Some(reading.parse()?),
            (["led", index], Some(decisions)) => latest(decisions)?.led = Some(index.parse()?),
            (["features", values @ ..], Some(decisions)) => {
                let bytes = values.iter().map(|value| value.parse().map(i8::cast_unsigned));
                latest(decisions)?.features = bytes.collect::<Result<_, _>>()?;
            }
            _ => bail!("unexpected line: {line}"),
        }
    }
    bail!("the log ends early")
}

fn latest(decisions: &mut [Decision]) -> Result<&mut Decision> {
    decisions.last_mut().context("a stream has a detail before its first decision")
}
