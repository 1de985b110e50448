//! Editing a pipeline's TOML around its `normalize` stage, keeping the user's layout and comments.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use crate::{Error, ErrorKind, Pipeline, Result};

const VALUES_PER_LINE: usize = 8;

pub struct Draft {
    document: DocumentMut,
    /// Where the stage is or will be.
    place: usize,
    replaces: bool,
}

impl Draft {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let document = pipeline.toml().parse().map_err(|error| Error::new(ErrorKind::Pipeline, error))?;
        let stages = pipeline.stages();
        let existing = stages.iter().rposition(|stage| stage.op == "normalize");
        // Before a stack, the device normalizes each frame once, and the fit sees each frame once.
        let ending = stages.iter().rev().take_while(|stage| matches!(stage.op, "stack" | "quantize")).count();
        Ok(Self { document, place: existing.unwrap_or(stages.len() - ending), replaces: existing.is_some() })
    }

    /// The TOML of the stages before the place.
    pub fn before_normalize(&self) -> String {
        let mut document = self.document.clone();
        let mut stages = std::mem::take(&mut document["stages"]).into_value().ok();
        let stages = stages.as_mut().and_then(Value::as_array_mut).expect("a pipeline has a list of stages");
        document["stages"] = toml_edit::value(stages.iter().take(self.place).cloned().collect::<Array>());
        document.to_string()
    }

    /// The whole TOML, with the stage in its place.
    pub fn with_normalize(mut self, means: &[f32], stds: &[f32]) -> String {
        let stage =
            InlineTable::from_iter([("op", Value::from("normalize")), ("mean", list(means)), ("std", list(stds))]);
        match &mut self.document["stages"] {
            Item::ArrayOfTables(stages) => {
                let mut tables: Vec<_> = std::mem::take(stages).into_iter().collect();
                tables.splice(self.place..self.place + usize::from(self.replaces), [stage.into_table()]);
                *stages = tables.into_iter().collect();
            }
            Item::Value(Value::Array(stages)) if self.replaces => drop(stages.replace(self.place, stage)),
            Item::Value(Value::Array(stages)) => {
                stages.insert_formatted(self.place, Value::from(stage).decorated("\n  ", ""))
            }
            _ => unreachable!("a pipeline has a list of stages"),
        }
        self.document.to_string()
    }
}

fn list(values: &[f32]) -> Value {
    // `Debug` gives the fewest digits that are still the same f32.
    let line = |values: &[f32]| values.iter().map(|value| format!(" {value:?},")).collect::<String>();
    let lines: String = values.chunks(VALUES_PER_LINE).map(|values| format!("\n   {}", line(values))).collect();
    format!("[{lines}\n  ]").parse().expect("finite floats are TOML")
}
