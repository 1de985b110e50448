//! Running a pipeline over many recordings.

use std::path::Path;

use skewless::dataset::{self, Event, ExtractOptions, Recording, Summary};
use skewless::io::{Warning, WarningKind};
use skewless::{Error, ErrorKind, Pipeline, Result};
use skewless_tests::signals;

use crate::common::*;

#[derive(Debug)]
struct Run {
    /// The features of each recording that was finished.
    features: Vec<(Recording, Vec<f32>)>,
    warnings: Vec<Warning>,
    summary: Summary,
}

fn on_threads(threads: usize, skip_bad: bool) -> ExtractOptions {
    let mut options = ExtractOptions::default();
    (options.threads, options.skip_bad) = (threads.try_into().ok(), skip_bad);
    options
}

fn run(pipeline: &Pipeline, recordings: &[Recording], options: &ExtractOptions) -> Result<Run> {
    let (mut finished, mut current, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let width: usize = pipeline.output_shape().iter().product();
    let summary = dataset::extract(pipeline, recordings, options, |event| {
        match event {
            Event::Features { first_index, features, .. } => {
                assert_eq!(first_index as usize * width, current.len());
                current.extend(features.as_f32().unwrap());
            }
            Event::Finished { recording, outputs, .. } => {
                assert_eq!(outputs as usize * width, current.len());
                finished.push((recording.clone(), std::mem::take(&mut current)));
            }
            Event::Warning(warning) => warnings.push(warning.clone()),
            _ => {}
        }
        Ok(())
    })?;
    assert!(current.is_empty());
    Ok(Run { features: finished, warnings, summary })
}

fn recordings(folder: &Path, files: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<Recording> {
    files
        .into_iter()
        .enumerate()
        .map(|(index, bytes)| Recording::new(put(folder, format!("{index}.rec"), bytes)))
        .collect()
}

#[test]
fn any_number_of_threads_gives_each_recordings_own_features_in_order() {
    // Without stages the long ones give over a megabyte, which has to wait on the disk.
    let lens = [400_000, 300_000, 0].into_iter().chain((0..200).map(|index| index * 37 % 900)).chain([40_000]);
    let signals: Vec<_> = lens.zip(1..).map(|(len, seed)| signals::to_i16(&signals::noise(len, seed))).collect();
    let folder = tempfile::tempdir().unwrap();
    let recordings = recordings(folder.path(), signals.iter().map(|signal| wav(16000, 1, signal)));
    for pipeline in [plain(16000, 1, "i16"), Pipeline::preset("librosa").unwrap()] {
        let alone = |signal: &Vec<i16>| pipeline.extract(&signal[..]).unwrap().as_f32().unwrap().to_vec();
        let expected: Vec<_> = recordings.iter().cloned().zip(signals.iter().map(alone)).collect();
        for (threads, skip_bad) in [(1, false), (5, false), (2, true)] {
            let run = run(&pipeline, &recordings, &on_threads(threads, skip_bad)).unwrap();
            assert!(run.features == expected, "{threads} threads");
            assert_eq!(run.summary.recordings, recordings.len());
        }
    }
}

#[test]
fn the_first_bad_file_stops_the_run_or_is_skipped_whole() {
    let mut late_fault = vec![0.25; 400_000];
    late_fault.push(f64::INFINITY);
    let folder = tempfile::tempdir().unwrap();
    let files = [wav(16000, 1, &[8192]), float_wav(16000, &late_fault), wav(8000, 1, &[1]), wav(16000, 1, &[16384])];
    let (recordings, pipeline) = (recordings(folder.path(), files), plain(16000, 1, "i16"));
    for threads in [1, 4] {
        assert_refused(run(&pipeline, &recordings, &on_threads(threads, false)), ErrorKind::NonFinite, &["1.rec: "]);

        let Run { features, summary, .. } = run(&pipeline, &recordings, &on_threads(threads, true)).unwrap();
        assert_eq!(features, [(recordings[0].clone(), vec![0.25]), (recordings[3].clone(), vec![0.5])]);
        let skipped: Vec<_> = summary.skipped.iter().map(|(recording, error)| (recording, error.kind())).collect();
        assert_eq!(skipped, [(&recordings[1], ErrorKind::NonFinite), (&recordings[2], ErrorKind::Mismatch)]);
        assert_eq!((summary.recordings, summary.outputs), (2, 2));
    }
}

#[test]
fn the_callers_error_stops_the_run_even_when_bad_files_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let recordings = recordings(folder.path(), vec![wav(16000, 1, &[1; 300_000]); 12]);
    for threads in [1, 3] {
        let mut calls = 0;
        let result = dataset::extract(&plain(16000, 1, "i16"), &recordings, &on_threads(threads, true), |_| {
            calls += 1;
            Err(Error::new(ErrorKind::Interrupted, "Ctrl-C"))
        });
        assert_refused(result, ErrorKind::Interrupted, &["Ctrl-C"]);
        assert_eq!(calls, 1);
    }
}

#[test]
fn resampling_carries_nothing_from_one_recording_to_the_next() {
    let files = [8000, 8000, 16000, 44100, 44101, 44101].into_iter().zip(1..);
    let files = files.map(|(rate, seed)| wav(rate, 1, &signals::to_i16(&signals::voice(900 + seed as usize, seed))));
    let (folder, pipeline) = (tempfile::tempdir().unwrap(), plain(16000, 1, "f32"));
    let mut options = on_threads(1, false);
    options.read.resample = true;
    for (recording, features) in run(&pipeline, &recordings(folder.path(), files), &options).unwrap().features {
        let alone = read_path(&recording.path, &pipeline, &options.read).unwrap();
        assert!(features.into_iter().map(f64::from).eq(alone.samples().iter().copied()), "{recording:?}");
    }
}

#[test]
fn no_recordings_give_nothing() {
    assert_eq!(run(&three(), &[], &on_threads(2, false)).unwrap().summary.outputs, 0);
}

#[test]
fn no_frame_spans_a_gap() {
    let values: Vec<_> = signals::noise(3 * 400, 3).into_iter().map(|value| value as f32).collect();
    let row =
        |(row, xyz): (usize, &[f32])| format!("{},{},{},{}\n", row * 10 + row / 200 * 999, xyz[0], xyz[1], xyz[2]);
    let log = format!("time,x,y,z\n{}", values.chunks(3).enumerate().map(row).collect::<String>());
    let (folder, pipeline) = (tempfile::tempdir().unwrap(), Pipeline::preset("motion").unwrap());
    let run = run(&pipeline, &recordings(folder.path(), [log]), &on_threads(1, false)).unwrap();
    let takes = values.chunks(3 * 200).map(|take| pipeline.extract(take).unwrap().as_f32().unwrap().to_vec());
    assert_eq!((run.summary.outputs, &run.features[0].1), (4, &takes.collect::<Vec<_>>().concat()));
}

#[test]
fn a_recording_shorter_than_a_frame_gives_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let recordings = recordings(folder.path(), [wav(16000, 1, &[1; 399]), wav(16000, 1, &[1; 400])]);
    let Run { warnings, summary, .. } =
        run(&Pipeline::preset("mfcc").unwrap(), &recordings, &on_threads(2, false)).unwrap();
    assert_eq!((summary.outputs, warnings.len(), warnings[0].kind()), (1, 1, WarningKind::TooShort));
    assert!(warnings[0].location().unwrap().ends_with("0.rec") && warnings[0].message().contains("399 samples"));
}

#[test]
fn an_assumed_rate_is_said_once_and_differing_columns_once_each() {
    let headers = ["x[g],y[g],z[g]", "X (g),Y (g),Z (g)", "x[mg],y[mg],z[mg]", "x[mg],y[mg],z[mg]", "a[g],b[g],c[g]"];
    let folder = tempfile::tempdir().unwrap();
    let recordings = recordings(folder.path(), headers.map(|header| format!("{header}\n1,2,3\n")));
    let warnings = run(&three(), &recordings, &on_threads(2, false)).unwrap().warnings;
    let found: Vec<_> =
        warnings.iter().map(|warning| (warning.kind(), Path::new(warning.location().unwrap()))).collect();
    let expected = [(WarningKind::RateAssumed, 0), (WarningKind::ColumnsDiffer, 2), (WarningKind::ColumnsDiffer, 4)];
    assert_eq!(found, expected.map(|(kind, index)| (kind, &*recordings[index].path)));
    assert!(["x[mg]", "x[g]", "0.rec"].iter().all(|part| warnings[1].message().contains(part)));
}
