//! `branch`: several lists of stages on the same input, with their results side by side.

use std::collections::HashSet;

use skewless_core::__private::MAX_WORDS;

use super::{Chain, Keys, Result, add, too_large};
use crate::compile::chain::{Domain, Value};

pub fn branch(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_floats(keys)?;
    let branches: Vec<Vec<Keys>> = keys.get("branches", None)?;
    if branches.is_empty() {
        return Err(keys.refuse("branches", "one or more lists of stages"));
    }
    let input = chain.value.clone();
    let (mut results, mut width) = (Vec::new(), 0);
    chain.depth += 1;
    for stages in branches {
        for stage in stages {
            add(chain, stage)?;
        }
        chain.settle();
        width += chain.width();
        if width * input.rows.len() > MAX_WORDS {
            return Err(too_large(keys));
        }
        results.push(std::mem::replace(&mut chain.value, input.clone()));
    }
    chain.depth -= 1;

    let mut row = 0;
    chain.map_rows(|program, _| {
        let parts: Vec<_> = results.iter().map(|result| result.rows[row]).collect();
        row += 1;
        program.join(&parts)
    });
    (chain.value.names, chain.value.domain) = (names(results), Domain::Features);
    Ok(())
}

/// The branches' names in order. When any two are the same, each starts with its branch's number.
fn names(results: Vec<Value>) -> Vec<String> {
    let mut seen = HashSet::new();
    let are_distinct = results.iter().flat_map(|result| &result.names).all(|name| seen.insert(name));
    let numbered = results
        .into_iter()
        .enumerate()
        .flat_map(|(branch, result)| result.names.into_iter().map(move |name| (branch, name)));
    numbered.map(|(branch, name)| if are_distinct { name } else { format!("branch{branch}_{name}") }).collect()
}
