//! `skewless extract`, run as a user runs it.

mod flags;
#[cfg(unix)]
mod process;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use skewless::Pipeline;
use tempfile::TempDir;

/// A scratch folder to run the command in. It holds two pipelines without stages, `mono.toml` and `xyz.toml`.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        let plain = |input| format!("edition = 1\ninput = {{ {input} }}\nstages = []\n");
        scratch.put("mono.toml", plain(r#"rate = 16000, channels = 1, dtype = "i16""#));
        scratch.put("xyz.toml", plain(r#"rate = 100, channels = ["x", "y", "z"], dtype = "f32""#));
        scratch
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The lines of `out.csv` below its header.
    fn rows(&self) -> Vec<String> {
        String::from_utf8(self.get("out.csv")).unwrap().lines().skip(1).map(|row| row.replace('\\', "/")).collect()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skewless"));
        command.arg("extract").args(args.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, args: &str, input: &[u8]) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    /// Runs a command that must succeed, and returns its standard error.
    #[track_caller]
    fn succeed(&self, args: &str) -> String {
        let output = self.pipe(args, b"");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Runs a command that must fail with each of `parts` in its message.
    #[track_caller]
    fn fail(&self, args: &str, parts: &[&str]) {
        let output = self.pipe(args, b"");
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{message}");
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

/// A 16-bit WAV file with its sizes unset, as a pipe gives it.
fn wav(rate: u32, channels: u8, samples: &[i16]) -> Vec<u8> {
    let format = [&[1, 0, channels, 0][..], &rate.to_le_bytes(), &[0; 4], &[2 * channels, 0, 16, 0]].concat();
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    [&b"RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0"[..], &format, b"data\xff\xff\xff\xff", &data].concat()
}

fn sawtooth(len: usize) -> Vec<i16> {
    (0..len).map(|index| (index * 7919 % 20_011) as i16).collect()
}

#[test]
fn a_recording_becomes_an_array_from_a_file_or_a_pipe() {
    let (scratch, signal) = (Scratch::new(), sawtooth(100_000));
    scratch.put("yes.wav", wav(16000, 1, &signal));
    let output = scratch.pipe("mfcc yes.wav -o yes.npy", b"");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "yes.npy: 623 outputs of f32 [13] from 1 recording\n");
    assert_eq!(output.stderr, b"");

    let array = scratch.get("yes.npy");
    assert!(String::from_utf8_lossy(&array[..128]).contains("(623, 13,)"));
    assert!(array[128..] == *Pipeline::preset("mfcc").unwrap().extract(&signal[..]).unwrap().as_bytes());
    assert!(scratch.pipe("mfcc - -o piped.npy", &scratch.get("yes.wav")).status.success());
    assert!(scratch.get("piped.npy") == array);
}

#[test]
fn a_log_can_be_piped_too() {
    let scratch = Scratch::new();
    assert!(scratch.pipe("xyz.toml - -o out.csv", b"time;z;y;x\n0;3;2;1,5\n10;6;5;4\n").status.success());
    assert_eq!(scratch.rows(), ["-,,0,1.5,2.0,3.0", "-,,1,4.0,5.0,6.0"]);
    let refused = scratch.pipe("xyz.toml - -o out.csv", b"x,y,z\n1,b,3\n1,2,3\n");
    assert!(refused.stderr.starts_with(b"error: standard input:2: "), "{refused:?}");
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads() {
    let scratch = Scratch::new();
    for index in 0..60 {
        scratch.put(&format!("data/{}/{index}.wav", index % 3), wav(16000, 1, &sawtooth(400 + index * 997)));
    }
    scratch.succeed("mfcc data -o one.parquet --threads 1");
    scratch.succeed("mfcc data -o five.parquet -j 5");
    assert!(
        scratch.get("one.parquet").starts_with(b"PAR1") && scratch.get("one.parquet") == scratch.get("five.parquet")
    );
}

#[test]
fn a_recording_that_does_not_fit_is_refused_and_a_short_one_reported() {
    let scratch = Scratch::new();
    scratch.put("stereo.wav", wav(44100, 2, &[0; 8]));
    scratch
        .fail("mfcc stereo.wav -o out.npy", &["error: stereo.wav: ", "44100 Hz", "16000 Hz", "2 channels", "takes 1"]);
    scratch.fail("mfcc missing.wav -o out.npy", &["error: missing.wav: "]);
    assert!(!scratch.0.path().join("out.npy").exists());

    let warnings = scratch.succeed("mfcc stereo.wav -o out.npy --mix --resample");
    assert!(warnings.starts_with("warning: stereo.wav: the recording is too short"), "{warnings}");
    assert!(String::from_utf8_lossy(&scratch.get("out.npy")).contains("(0, 13,)"));
}

#[test]
fn bad_files_stop_the_run_or_are_listed() {
    let scratch = Scratch::new();
    scratch.put("data/a.wav", "not audio at all");
    scratch.put("data/b.wav", wav(16000, 1, &[16384]));
    scratch.put("data/c.wav", wav(8000, 1, &[1]));
    scratch.fail("mono.toml data -o out.csv", &["a.wav: "]);
    let listed = scratch.succeed("mono.toml data -o out.csv --skip-bad").replace('\\', "/");
    assert!(listed.contains("skipped data/a.wav: ") && listed.contains("skipped data/c.wav: "), "{listed}");
    assert_eq!(scratch.rows(), ["data/b.wav,data,0,0.5"]);
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let scratch = Scratch::new();
    (0..50).for_each(|index| scratch.put(&format!("data/{index}.wav"), wav(16000, 1, &[1])));
    let warnings = scratch.succeed("mfcc data -o out.csv");
    assert!(warnings.lines().count() == 21 && warnings.contains("30 more"), "{warnings}");
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.put("data/walk.csv", "x,y,z\n1,2,3\n");
    scratch.fail("xyz.toml data -o data/walk.csv", &["overwrite an input"]);
    scratch.fail("xyz.toml data -o xyz.toml", &["xyz.toml: "]);
    assert_eq!(scratch.get("data/walk.csv"), b"x,y,z\n1,2,3\n");
}

#[test]
fn a_decoders_panic_is_only_an_error() {
    let scratch = Scratch::new();
    let header = b"fLaC\x80\0\0\x22\0\x10\x10\0\0\0\0\0\0\0\x03\xe8\0\xf0\0\0\0\x10................";
    scratch.put("bad.flac", [&header[..], b"\xff\xf8\x60\0\0\x0f\xc7\x10\x3c\0\0\0\0"].concat());
    let message = String::from_utf8(scratch.pipe("mono.toml bad.flac -o out.npy", b"").stderr).unwrap();
    assert_eq!(message, "error: bad.flac: the FLAC stream is damaged after sample 0: a frame is malformed\n");
}
