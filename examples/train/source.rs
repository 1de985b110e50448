//! A trained model as Rust and as C. Both carry the fingerprint of the plan that made its features.

use std::fmt::Display;

use crate::classifier::Classifier;

const NOTICE: &str = "Written by `cargo run --example train`.";

/// An expression of the `Model` in `firmware/apps/logic/src/classifier.rs`.
pub fn rust(classifier: &Classifier, labels: &[String], fingerprint: u64) -> String {
    let labels = list(labels.iter().map(|label| format!("{label:?}")));
    let (weights, biases, scale) =
        (rows(classifier, "        ", ["&[", "]"]), list(&classifier.biases), classifier.scale);
    format!(
        "// {NOTICE}
Model {{
    fingerprint: 0x{fingerprint:016x},
    labels: &[{labels}],
    weights: &[
{weights}    ],
    biases: &[{biases}],
    scale: {scale:e},
}}
"
    )
}

/// A header whose names start with `name` and `_model`.
pub fn c(name: &str, classifier: &Classifier, labels: &[String], fingerprint: u64) -> String {
    let escape = |byte: u8| match byte {
        b' ' | b'_' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let (upper, classes, width) = (name.to_uppercase(), labels.len(), classifier.weights[0].len());
    let labels = list(labels.iter().map(|label| format!("\"{}\"", label.bytes().map(escape).collect::<String>())));
    let (weights, biases) = (rows(classifier, "    ", ["{", "}"]), list(&classifier.biases));
    format!(
        "/* {NOTICE} The class with the highest bias + weights . features wins. */
#pragma once
#include <stdint.h>

#define {upper}_MODEL_FINGERPRINT UINT64_C(0x{fingerprint:016x})
#define {upper}_MODEL_CLASSES {classes}

static const char *const {name}_model_labels[{classes}] = {{{labels}}};
static const int32_t {name}_model_biases[{classes}] = {{{biases}}};
static const int8_t {name}_model_weights[{classes}][{width}] = {{
{weights}}};
"
    )
}

fn rows(classifier: &Classifier, indent: &str, [open, close]: [&str; 2]) -> String {
    let row = |row: &Vec<i8>| {
        let lines: String = row.chunks(18).map(|line| format!("{indent}    {},\n", list(line))).collect();
        format!("{indent}{open}\n{lines}{indent}{close},\n")
    };
    classifier.weights.iter().map(row).collect()
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
