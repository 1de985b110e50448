//! Building the Python wheel, and testing and timing it as installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::shell::{Run, command, python, root, scratch};
use crate::skewless;

const PROJECT: &str = "host/python";

pub fn mypy() -> Result<()> {
    python("-m mypy").current_dir(root().join(PROJECT)).run()
}

pub fn stubtest() -> Result<()> {
    let stubtest = "-m mypy.stubtest skewless._native --concise --mypy-config-file pyproject.toml";
    Environment::with_test_wheel()?.python(stubtest).run()
}

pub fn test() -> Result<()> {
    pytest("tests")
}

pub fn test_with_peers() -> Result<()> {
    pytest("tests/peers")
}

/// Times an optimized wheel, installed with the command that the manual gives.
pub fn bench() -> Result<()> {
    Environment::with(&root().join(PROJECT))?.python("benches/compare.py").run()
}

fn pytest(folder: &str) -> Result<()> {
    let (environment, binary) = (Environment::with_test_wheel()?, skewless::command("")?);
    environment.python("-m pytest --quiet").arg(folder).env("SKEWLESS_COMMAND", binary.get_program()).run()
}

/// A new virtual environment outside the checkout. It holds the wheel alone, and sees the tests' packages.
struct Environment(TempDir);

impl Environment {
    fn with_test_wheel() -> Result<Self> {
        static WHEEL: OnceLock<PathBuf> = OnceLock::new();
        match WHEEL.get() {
            Some(wheel) => Self::with(wheel),
            None => build_from_sdist().and_then(|wheel| Self::with(WHEEL.get_or_init(|| wheel))),
        }
    }

    /// `package` is a wheel, or a project to build.
    fn with(package: &Path) -> Result<Self> {
        let environment = Self(TempDir::with_prefix("skewless-wheel-")?);
        python("-m venv --without-pip").arg(environment.0.path()).run()?;
        let packages = "import sysconfig; print(sysconfig.get_path('purelib'))";
        let own = environment.python("-c").arg(packages).read()?;
        fs::write(Path::new(own.trim()).join("tests.pth"), python("-c").arg(packages).read()?)?;
        let install = "-m pip install --quiet --disable-pip-version-check --no-deps --ignore-installed";
        environment.python(install).arg(package).run()?;
        Ok(environment)
    }

    fn python(&self, args: &str) -> Command {
        let mut python = command(self.0.path().join("bin/python"), args);
        python.current_dir(root().join(PROJECT));
        python
    }
}

/// Builds an unoptimized wheel from the source distribution alone.
fn build_from_sdist() -> Result<PathBuf> {
    let (archives, unpacked) = (emptied("wheel/archives")?, emptied("wheel/unpacked")?);
    python("-m maturin sdist --manifest-path host/python/Cargo.toml --out").arg(&archives).run()?;
    command("tar", "--strip-components 1 -xf").arg(only_file(&archives)?).arg("-C").arg(&unpacked).run()?;

    // Cargo compiles what has a new time, so only the files that differ from the last run's are written.
    let (previous, source) = (scratch("wheel/previous")?, scratch("wheel/source")?);
    apply_changes(&previous, &unpacked, &source)?;
    fs::remove_dir_all(&previous)?;
    fs::rename(unpacked, previous)?;

    let wheels = emptied("wheel/wheels")?;
    let mut build = python("-m maturin build --quiet --profile dev --compression-method stored --out");
    build.arg(&wheels).arg("--target-dir").arg(scratch("wheel/target")?).current_dir(source).run()?;
    only_file(&wheels)
}

/// Does to the folder `target` what turned `old` into `new`.
fn apply_changes(old: &Path, new: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target)?;
    for name in fs::read_dir(old).into_iter().flatten().flatten().map(|entry| entry.file_name()) {
        let stale = target.join(&name);
        if !new.join(&name).exists() && stale.exists() {
            if stale.is_dir() { fs::remove_dir_all(stale)? } else { fs::remove_file(stale)? }
        }
    }
    for entry in fs::read_dir(new)? {
        let name = entry?.file_name();
        let [old, new, target] = [old, new, target].map(|folder| folder.join(&name));
        if new.is_dir() {
            apply_changes(&old, &new, &target)?;
        } else if !target.exists() || fs::read(old).ok() != Some(fs::read(&new)?) {
            fs::write(target, fs::read(new)?)?;
        }
    }
    Ok(())
}

fn emptied(name: &str) -> Result<PathBuf> {
    fs::remove_dir_all(scratch(name)?)?;
    scratch(name)
}

fn only_file(folder: &Path) -> Result<PathBuf> {
    Ok(fs::read_dir(folder)?.next().with_context(|| format!("maturin left {} empty", folder.display()))??.path())
}
