//! Every command, flag and TOML key is in the listing of what is promised, and in the manual.

use std::fs;
use std::path::Path;

use skewless::Pipeline;

use crate::Desk;
use crate::manual::pages;

/// The names under `heading` in a help text.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    lines.filter_map(|line| line.split_whitespace().next())
}

fn flags(desk: &Desk) -> Vec<String> {
    let mut lines = Vec::new();
    for command in section(&desk.run("skewless -h"), "Commands:").filter(|&command| command != "help") {
        let help = desk.run(&format!("skewless {command} -h"));
        let options = help.lines().filter(|line| line.len() - line.trim_start().len() <= 6).map(str::trim_start);
        let flags =
            options.flat_map(|line| line.split([' ', ',']).take_while(|word| word.is_empty() || word.starts_with('-')));
        lines.extend(
            flags.filter(|flag| !["", "-h", "--help"].contains(flag)).map(|flag| format!("skewless {command} {flag}")),
        );
    }
    lines
}

/// What the compiler offers in place of the mistake in `text`.
fn choices(text: &str) -> Vec<String> {
    let error = Pipeline::from_toml(text).unwrap_err();
    let (_, choices) =
        error.help().and_then(|help| help.split_once("choices are ")).unwrap_or_else(|| panic!("{error}"));
    choices.split(", ").map(str::to_owned).collect()
}

fn keys() -> Vec<String> {
    let mut lines: Vec<String> = choices("edition = 1\n_ = 0").iter().map(|key| format!("toml {key}")).collect();
    lines.extend(choices("edition = 1\ninput._ = 0").iter().map(|key| format!("toml input {key}")));
    for arithmetic in ["float", "fixed"] {
        let input = "input = { rate = 1, channels = 1, dtype = 'i16' }";
        let with_stage = |stage: &str| {
            choices(&format!("edition = 1\narithmetic = '{arithmetic}'\n{input}\nstages = [{{ {stage} }}]"))
        };
        for op in with_stage("op = '_'") {
            let keys = with_stage(&format!("op = '{op}', _ = 0"));
            lines.extend(
                keys.iter()
                    .map(|key| if key == "op" { format!("toml op {op}") } else { format!("toml op {op} {key}") }),
            );
        }
    }
    lines.extend(skewless::presets().map(|preset| format!("preset {}", preset.name())));
    lines
}

#[test]
fn the_surface_is_the_listed_one_and_is_documented() {
    let mut found = [flags(&Desk::new()), keys()].concat();
    found.sort();
    found.dedup();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus/command-surface.txt");
    let listing = fs::read_to_string(&path).unwrap_or_default();
    let lost: Vec<&str> = listing.lines().filter(|line| !found.iter().any(|name| name == line)).collect();
    assert!(lost.is_empty(), "released names are gone: {lost:#?}");
    if std::env::var_os("SKEWLESS_PIN").is_some() {
        fs::write(path, found.join("\n") + "\n").unwrap();
    } else {
        assert_eq!(
            found,
            listing.lines().collect::<Vec<_>>(),
            "to promise the new names for good, run with SKEWLESS_PIN=1"
        );
    }

    let manual: String = pages().into_iter().map(|(_, page)| page).collect();
    let is_documented = |name: &str| {
        name == "--output" || ['`', ' ', '.'].iter().any(|before| manual.contains(&format!("{before}{name}")))
    };
    let missing: Vec<&String> = found.iter().filter(|line| !is_documented(line.rsplit(' ').next().unwrap())).collect();
    assert!(missing.is_empty(), "the manual lacks {missing:#?}");
}
