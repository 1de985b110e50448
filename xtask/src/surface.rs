//! The public Rust surface: a listing of its names, and a comparison of its signatures with an earlier commit's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::needs::{self, GIT, Need};
use crate::shell::{Run, cargo, root};

const LISTING: &str = "tests/corpus/rust-surface.txt";
/// The other published crates promise no Rust API.
const CRATES: [&str; 2] = ["skewless-core", "skewless"];
/// How rustdoc starts the anchor of each kind of member.
const MEMBERS: [&str; 6] =
    ["method.", "tymethod.", "variant.", "structfield.", "associatedconstant.", "associatedtype."];

/// Builds the documentation with warnings denied, and compares the names in it with the listing.
pub fn check() -> Result<()> {
    // A crate that is documented alone has only its default features.
    let mut doc = cargo("doc --quiet --no-deps --workspace --exclude xtask --exclude skewless-python");
    doc.env("RUSTDOCFLAGS", "--deny warnings").run()?;

    let mut found = BTreeSet::new();
    for name in CRATES.map(|name| name.replace('-', "_")) {
        list(&name, &root().join("target/doc"), &mut found)?;
    }
    let listing = fs::read_to_string(root().join(LISTING)).unwrap_or_default();
    let listed: BTreeSet<String> = listing.lines().map(str::to_owned).collect();
    let (lost, new): (Vec<_>, Vec<_>) = (listed.difference(&found).collect(), found.difference(&listed).collect());
    ensure!(lost.is_empty(), "released names are gone: {lost:#?}");
    if !new.is_empty() {
        ensure!(
            std::env::var_os("SKEWLESS_PIN").is_some(),
            "to promise these for good, run with SKEWLESS_PIN=1: {new:#?}"
        );
        fs::write(root().join(LISTING), found.into_iter().map(|name| name + "\n").collect::<String>())?;
    }
    Ok(())
}

fn list(name: &str, docs: &Path, found: &mut BTreeSet<String>) -> Result<()> {
    let read =
        |page: &str| fs::read_to_string(docs.join(name).join(page)).with_context(|| format!("rustdoc wrote no {page}"));
    let index = read("all.html")?;
    let items = index.split_once("id=\"main-content\"").context("rustdoc's index has changed")?.1;
    for page in between(items, "href=\"", '"').filter(|link| link.ends_with(".html")) {
        let (folder, file) =
            page.rsplit_once('/').map_or((String::new(), page), |(folder, file)| (format!("{folder}/"), file));
        let item = format!("{name}/{folder}{}", file.split('.').nth(1).unwrap_or(file)).replace('/', "::");
        // What the host passes on from the core has its members listed there.
        if name == "skewless_core" || !docs.join("skewless_core").join(page).exists() {
            let text = read(page)?;
            let ends = [
                "deref-methods",
                "trait-implementations",
                "synthetic-implementations",
                "foreign-impls",
                "implementors",
            ];
            let own =
                &text[..ends.iter().filter_map(|end| text.find(&format!("id=\"{end}"))).min().unwrap_or(text.len())];
            let members =
                between(own, "id=\"", '"').filter_map(|id| MEMBERS.iter().find_map(|kind| id.strip_prefix(kind)));
            found.extend(members.map(|member| format!("{item}::{}", member.split('-').next().unwrap_or(member))));
        }
        found.insert(item);
    }
    Ok(())
}

/// Each text from `start` to `end`.
fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| rest.split(end).next())
}

/// `cargo xtask semver`: fails if a program written against `revision` might no longer compile.
pub fn compare(args: &[&str]) -> Result<()> {
    let [revision, chosen @ ..] = args else { bail!("name the commit or tag to compare with") };
    needs::install([GIT, Need::CargoTool("semver-checks")])?;
    let crates = if chosen.is_empty() { &CRATES } else { chosen };
    let mut check = cargo("semver-checks --all-features --release-type minor --baseline-rev");
    check.arg(revision).args(crates.iter().map(|name| format!("--package={name}"))).run()
}
