//! Damaged files give errors, never panics.

use std::path::Path;

use skewless::ErrorKind;
use skewless::arrow::{Compression, DataFrame};

use crate::assert_fails;
use crate::files::{read, table};

/// Calls `check` on `path` with each of many of the bytes of `file` changed in turn.
pub fn for_each_mutation(file: &[u8], path: &Path, mut check: impl FnMut(usize)) {
    for position in (0..file.len()).step_by(file.len().div_ceil(1000)) {
        let mut bytes = file.to_vec();
        bytes[position] ^= [0xFF, 0x01, 0x80, 0x7F, 0x10][position % 5];
        std::fs::write(path, bytes).unwrap();
        check(position);
    }
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let of = |codec| {
        [
            ("t.parquet", table().write_parquet(Vec::new(), codec).unwrap()),
            ("t.arrow", table().write_ipc(Vec::new(), codec).unwrap()),
            ("t.arrows", table().write_ipc_stream(Vec::new(), codec).unwrap()),
        ]
    };
    [Compression::None, Compression::Lz4].into_iter().flat_map(of).collect()
}

#[test]
fn a_changed_byte_never_panics() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in files() {
        let (path, mut errors) = (folder.path().join(name), 0);
        for_each_mutation(&file, &path, |_| match read(&path) {
            Ok(frame) => frame.columns().iter().for_each(|column| {
                let batch = column.to_leaf().and_then(|leaf| leaf.gather(&Vec::from_iter(0..leaf.len()))?.to_dense());
                let _ = (batch, column.to_dense(), column.to_rows());
            }),
            Err(error) => {
                assert!(error.to_string().contains(name), "{error}");
                errors += 1;
            }
        });
        assert!(errors > 100, "{name}: {errors}");
    }
}

#[test]
fn a_cut_or_foreign_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in files() {
        let path = folder.path().join(name);
        for bytes in [&[][..], &file[..7], &file[..file.len() / 3], &file[..file.len() - 12], b"time,x\n0,1\n"] {
            std::fs::write(&path, bytes).unwrap();
            assert_fails(read(&path), ErrorKind::Corrupt, &[name]);
        }
    }
    let missing = ErrorKind::Io(std::io::ErrorKind::NotFound);
    assert_fails(DataFrame::read_parquet(folder.path().join("none")), missing, &["none"]);
    assert_fails(DataFrame::read_ipc(folder.path().join("none")), missing, &["none"]);
}
