//! Each flag reaches the library. What it does there is tested with the library.

use crate::{Scratch, wav};

#[test]
fn flags_for_audio() {
    let scratch = Scratch::new();
    scratch.put("a.wav", wav(16000, 2, &[8192, 16384]));
    for (flag, row) in [("--channel 0", "a.wav,,0,0.25"), ("--channel 1", "a.wav,,0,0.5"), ("--mix", "a.wav,,0,0.375")]
    {
        scratch.succeed(&format!("mono.toml a.wav -o out.csv {flag}"));
        assert_eq!(scratch.rows(), [row]);
    }
    scratch.fail("mono.toml a.wav -o out.csv --mix --channel 0", &["cannot be used with"]);
}

#[test]
fn flags_for_logs() {
    let scratch = Scratch::new();
    scratch.put("a.txt", "n\ta\tb\tc\n1\t1,125\t2\t3\n2\t4\t5\t6\n\n9\t7\t8\t9\n");
    let read = |flags| scratch.succeed(&format!("xyz.toml a.txt -o out.csv --columns c,3,a --decimal comma {flags}"));
    assert!(read("--rate 100").contains("1 gap"));
    assert!(read("--join").contains("100 Hz is assumed"));
    assert_eq!(read("--rate 100 --split-at-blank"), "");
    assert_eq!(scratch.rows(), ["a.txt,,0,3.0,2.0,1.125", "a.txt,,1,6.0,5.0,4.0", "a.txt,,2,9.0,8.0,7.0"]);
}

#[test]
fn flags_for_files_labels_and_splits() {
    let scratch = Scratch::new();
    for index in 0..40 {
        scratch.put(&format!("data/digit{}_s{}_{index}.txt", index % 2, index % 10), "x,y,z\n1,2,3\n");
    }
    let cells = |flags: &str, column: usize| {
        scratch.succeed(&format!("xyz.toml data -o out.csv --include *.txt {flags}"));
        scratch.rows().iter().map(|row| row.split(',').nth(column).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(cells(r"--label-pattern digit(\d)", 1), [["0"; 20], ["1"; 20]].concat());
    assert_eq!(cells(r"--split-pattern s\d --only-split s3", 2), ["s3"; 4]);

    let by_speaker = r"--split train=3,test=2 --group-pattern _(s\d)_";
    let splits = cells(by_speaker, 2);
    assert!(splits.chunks(4).all(|speaker| speaker.iter().all(|split| *split == speaker[0])));
    assert_ne!(splits, cells(&format!("{by_speaker} --split-seed 1"), 2));
    scratch.fail("xyz.toml data -o out.csv --split 0.8", &["train=0.8,test=0.2"]);
}
