//! `skewless export` as a command. `cargo xtask test "C "` runs what it writes.

use std::fs;
use std::path::Path;
use std::process::Command;

const M4F: &str = "--cpu cortex-m4 --float-abi hard";

/// Whether it succeeded, and its standard error.
fn export(folder: &Path, args: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skewless"));
    let output = command.arg("export").args(args.split(' ')).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_header_describes_the_pipeline_and_a_second_export_is_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let toml = r#"edition = 1
        input = { rate = 12.5, channels = ["left */", "right"], dtype = "i32" }
        stages = [{ op = "frame", length = 8, hop = 4 }, { op = "quantize", scale = 0.5 }]"#;
    fs::write(folder.path().join("two-legs.toml"), toml).unwrap();
    let run = || {
        let (is_ok, log) = export(folder.path(), &format!("two-legs.toml {M4F} -o new/folder"));
        assert!(is_ok && !log.contains("warning"), "{log}");
        ["two_legs.h", "libtwo_legs.a", "two_legs.cmake"]
            .map(|name| fs::read(folder.path().join("new/folder").join(name)).unwrap())
    };
    let files = run();
    assert_eq!(files, run());

    let header = String::from_utf8_lossy(&files[0]);
    let fingerprint = skewless::Pipeline::from_toml(toml).unwrap().fingerprint();
    for line in [
        &format!("#define TWO_LEGS_FINGERPRINT UINT64_C(0x{fingerprint:016x})"),
        "#define TWO_LEGS_RATE 12.5",
        "/* The channels are interleaved, in the order left _/, right. */",
        "#define TWO_LEGS_CHANNELS 2",
        "#define TWO_LEGS_HOP 4",
        "#define TWO_LEGS_OUTPUT_LEN 16",
        "#define TWO_LEGS_OUTPUT_RANK 2",
        "#define TWO_LEGS_OUTPUT_SHAPE {2, 8}",
        "typedef int32_t two_legs_sample_t;",
        "typedef int8_t two_legs_feature_t;",
    ] {
        assert!(header.lines().any(|found| found == line), "{line} in {header}");
    }
    assert!(!header.contains('@'));
}

#[test]
fn mistakes_say_what_to_do_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (args, phrase) in [
        ("mfcc --cpu cortex-m4", "give your C compiler's -mfloat-abi"),
        ("mfcc --cpu cortex-m3 --float-abi hard", "cortex-m3 has no FPU"),
        ("mfcc --cpu cortex-m0plus --float-abi softfp", "cortex-m0plus has no FPU"),
        ("mfcc --cpu cortex-a53", "cortex-m55"),
        ("mfcc --cpu cortex-m0 --name 2fast", "cannot start a name in C"),
        ("mfcc --cpu cortex-m0 --name ../up", "cannot start a name in C"),
        ("mfcc --cpu cortex-m0 --name=", "cannot start a name in C"),
        ("absent.toml --cpu cortex-m0", "absent.toml"),
    ] {
        let (is_ok, log) = export(folder.path(), &format!("{args} -o out"));
        assert!(!is_ok && log.contains(phrase), "{args}: {log}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_users_own_files_are_never_replaced() {
    for name in ["mfcc.h", "libmfcc.a", "mfcc.cmake"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        let (is_ok, log) = export(folder.path(), &format!("mfcc {M4F} -o ."));
        assert!(!is_ok && log.contains(name) && log.contains("in the way"), "{log}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
