//! Tables for the terminal.

/// Rows of cells. The first few columns are text, and the others are numbers, set to the right.
pub struct Table {
    text_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(text: &[&str], numbers: &[&str]) -> Self {
        Self { text_columns: text.len(), rows: vec![text.iter().chain(numbers).map(ToString::to_string).collect()] }
    }

    pub fn add(&mut self, text: &[&str], numbers: impl IntoIterator<Item = String>) {
        self.rows.push(text.iter().map(ToString::to_string).chain(numbers).collect());
    }

    pub fn print(&self) {
        let width = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(String::len).max();
        for row in &self.rows {
            let cell = |(column, cell): (usize, &String)| match width(column).unwrap_or(0) {
                width if column < self.text_columns => format!("{cell:<width$}"),
                width => format!("{cell:>width$}"),
            };
            println!("{}", row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end());
        }
    }
}

/// `number` with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
