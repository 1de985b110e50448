//! Reading a log's rows of data.

use super::cells::{Cells, comment, is_blank, is_missing};
use super::clock::{Clock, Counter, GapRule};
use super::columns::Choice;
use super::layout::{Content, Layout};
use super::lines::{Line, Lines, decode};
use super::number::{Marks, take_plain};
use crate::io::convert::Domain;
use crate::io::decoder::{Decoder, Next, counted};
use crate::io::{ReadOptions, Warning, WarningKind};
use crate::{Error, ErrorKind, Result};

/// Runs of rows between blank ones look like takes when they are this long on average.
const TAKE_LEN: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unused,
    Channel,
    Time,
    Sequence,
}

/// Turns one line into numbers.
pub(super) struct RowParser {
    name: String,
    layout: Layout,
    roles: Vec<Role>,
    /// A row with fewer cells has lost some, and the others may have moved.
    least_cells: usize,
    is_numeric: bool,
    decimal: Option<u8>,
    domain: Domain,
    clock: Option<Clock>,
    /// The values of the last row, by position.
    values: Vec<f64>,
}

/// Why a line is not a row of data.
enum Fault {
    Cell(usize),
    Width(usize),
}

impl RowParser {
    pub fn new(name: &str, layout: Layout, choice: &Choice, domain: Domain, clock: Option<Clock>) -> Self {
        let role = |position| match Some(position) {
            _ if choice.channels.contains(&position) => Role::Channel,
            position if position == choice.time => Role::Time,
            position if position == choice.sequence => Role::Sequence,
            _ => Role::Unused,
        };
        let roles: Vec<_> = (0..layout.columns.len()).map(role).collect();
        let most_rows = layout.columns.iter().map(|column| column.values.len()).max().unwrap_or(0);
        let is_needed = |&position: &usize| {
            roles[position] != Role::Unused || 2 * layout.columns[position].values.len() > most_rows
        };
        let least_cells = (0..roles.len()).rfind(is_needed).map_or(0, |last| last + 1);
        let is_numeric = layout.columns.iter().all(|column| column.content == Content::Number);
        let (decimal, values) = (layout.marks.decimal(layout.separator), vec![0.0; roles.len()]);
        Self { name: name.to_owned(), layout, roles, least_cells, is_numeric, decimal, domain, clock, values }
    }

    /// Reads a row of plain numbers with a single separator after each, as `parse` would but faster.
    #[inline]
    fn parse_plain(&mut self, mut rest: &[u8]) -> Option<()> {
        let (separator, decimal) = (self.layout.separator, self.decimal);
        for (role, slot) in self.roles.iter().zip(&mut self.values) {
            (*slot, rest) = take_plain(rest, decimal)?;
            if *role == Role::Channel && !self.domain.contains(*slot) {
                return None;
            }
            rest = if rest.is_empty() { rest } else { rest.strip_prefix(&[separator])? };
        }
        rest.is_empty().then_some(())
    }

    #[inline]
    fn parse(&mut self, line: &[u8]) -> Result<(), Fault> {
        if self.is_numeric && self.parse_plain(line).is_some() {
            return Ok(());
        }
        let (marks, mut count) = (self.layout.marks, 0);
        for cell in Cells::new(line, self.layout.separator) {
            let value = match self.roles.get(count) {
                Some(Role::Channel) => marks.parse(cell).filter(|&value| self.domain.contains(value)),
                Some(Role::Time) => self.clock.and_then(|clock| clock.parse(cell)),
                Some(Role::Sequence) => marks.parse(cell).filter(|value| value.is_finite()),
                None if !cell.is_empty() => return Err(Fault::Width(Cells::new(line, self.layout.separator).count())),
                _ => {
                    count += 1;
                    continue;
                }
            };
            self.values[count] = value.ok_or(Fault::Cell(count))?;
            count += 1;
        }
        if count < self.least_cells { Err(Fault::Width(count)) } else { Ok(()) }
    }

    /// Whether a faulty `line` is harmless if no data follows: it lacks values, or is a closing remark.
    fn may_be_padding(&self, line: &[u8], fault: &Fault) -> bool {
        let cells = || Cells::new(line, self.layout.separator);
        let used = || cells().zip(&self.roles).filter(|(_, role)| **role != Role::Unused).map(|(cell, _)| cell);
        match *fault {
            _ if !cells().any(|cell| Content::of(cell).is_value()) => true,
            Fault::Width(count) => count < self.least_cells,
            Fault::Cell(position) => {
                cells().nth(position).is_some_and(is_missing) && used().all(|cell| Content::of(cell) != Content::Text)
            }
        }
    }

    /// Whether a comment is the header again. Its names in another order are an error: the columns have moved.
    #[cold]
    fn repeats_header(&self, line: &Line) -> Result<bool> {
        fn words(text: &[u8]) -> Vec<&[u8]> {
            text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect()
        }
        let (mut header, mut found) = (words(self.layout.header.as_deref().unwrap_or_default()), words(line.text));
        if header == found {
            return Ok(!header.is_empty());
        }
        header.sort_unstable();
        found.sort_unstable();
        if header != found {
            return Ok(false);
        }
        Err(Error::new(ErrorKind::Mismatch, "a second header has the columns in another order")
            .at(format!("{}:{}", self.name, line.number))
            .with_help("split the file here"))
    }

    #[cold]
    fn error(&self, line: &Line, fault: &Fault) -> Error {
        let error = match *fault {
            Fault::Cell(position) => self
                .cell_error(position, Cells::new(line.text, self.layout.separator).nth(position).unwrap_or_default()),
            Fault::Width(count) if count < self.least_cells => {
                let message = format!("{} is missing: the row has only {}", self.column(count), counted(count, "cell"));
                Error::new(ErrorKind::Corrupt, message).with_help("correct or remove the row")
            }
            Fault::Width(count) => {
                let message =
                    format!("the row has {count} cells, but the log has {}", counted(self.roles.len(), "column"));
                Error::new(ErrorKind::Corrupt, message).with_help("correct or remove the row")
            }
        };
        error.at(format!("{}:{}", self.name, line.number))
    }

    fn cell_error(&self, position: usize, cell: &[u8]) -> Error {
        let mend = "correct the cell, or remove the row";
        let (kind, fault, help) = match (self.layout.marks.parse(cell), Marks::ANY.parse(cell)) {
            _ if cell.is_empty() => {
                return Error::new(ErrorKind::InvalidValue, format!("{} is empty", self.column(position)))
                    .with_help(mend);
            }
            (Some(value), _) if !value.is_finite() => (ErrorKind::NonFinite, "is not a finite number".to_owned(), mend),
            (None, Some(_)) => {
                let help = "state the decimal mark with --decimal point or --decimal comma";
                (ErrorKind::Ambiguous, "may have a decimal mark or a thousands separator".to_owned(), help)
            }
            _ if self.roles[position] == Role::Time => (ErrorKind::InvalidValue, "is not a time".to_owned(), mend),
            (Some(value), _) => {
                let (objection, help) = self.domain.objection(value);
                (ErrorKind::InvalidValue, objection, help)
            }
            (None, None) => (ErrorKind::InvalidValue, "is not a number".to_owned(), mend),
        };
        let shown: String = decode(cell).chars().take(40).collect();
        Error::new(kind, format!("{shown:?} in {} {fault}", self.column(position))).with_help(help)
    }

    fn column(&self, position: usize) -> String {
        let heading = self.layout.columns[position].heading.as_ref().filter(|heading| !heading.text.is_empty());
        let name = heading.map(|heading| format!(" ({})", heading.text.replace(char::is_control, " ")));
        format!("column {}{}", position + 1, name.unwrap_or_default())
    }
}

/// How often something was seen, and on which line first.
#[derive(Default)]
struct Tally {
    count: u64,
    first_line: u64,
}

impl Tally {
    fn add(&mut self, line: u64) {
        self.first_line = if self.count == 0 { line } else { self.first_line };
        self.count += 1;
    }
}

/// Follows the rows through gaps, blank rows and padding.
pub(super) struct Rows {
    lines: Lines,
    parser: RowParser,
    choice: Choice,
    gap_rule: Option<GapRule>,
    counter: Option<Counter>,
    join: bool,
    split_at_blank: bool,
    count: u64,
    /// Whether the parser holds the first row of the next take.
    held: bool,
    after_blank: bool,
    after_header: bool,
    gaps: Tally,
    blanks: Tally,
    /// The bytes of the shortest row so far. A last row that is shorter and has no line ending was likely cut.
    shortest: usize,
    cut: Tally,
    /// The rows without values since the last good one, and the error that the first becomes if data follows.
    padding: Tally,
    pending: Option<Error>,
}

impl Rows {
    pub fn new(
        lines: Lines,
        parser: RowParser,
        choice: Choice,
        gap_rule: Option<GapRule>,
        options: &ReadOptions,
    ) -> Self {
        Self {
            counter: choice.sequence.map(|position| Counter::new(&parser.layout.columns[position])),
            lines,
            parser,
            choice,
            gap_rule,
            join: options.join,
            split_at_blank: options.split_at_blank,
            count: 0,
            held: false,
            after_blank: false,
            after_header: false,
            gaps: Tally::default(),
            blanks: Tally::default(),
            shortest: usize::MAX,
            cut: Tally::default(),
            padding: Tally::default(),
            pending: None,
        }
    }

    /// Parses the next row of data, and returns the number of its line.
    #[inline]
    fn advance(&mut self) -> Result<Option<u64>> {
        while let Some(line) = self.lines.next()? {
            if line.number < self.parser.layout.first_line {
                continue;
            }
            if comment(line.text).is_some() {
                self.after_header |= self.parser.repeats_header(&line)?;
                continue;
            }
            if is_blank(line.text) {
                self.after_blank = true;
                continue;
            }
            let Err(fault) = self.parser.parse(line.text) else {
                if !line.has_ending && self.count >= TAKE_LEN && line.text.len() < self.shortest {
                    self.cut.add(line.number);
                }
                self.shortest = self.shortest.min(line.text.len());
                return self.pending.take().map_or(Ok(Some(line.number)), Err);
            };
            let unmarked = line.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line.text);
            if self.parser.layout.header.as_deref() == Some(unmarked) {
                self.after_header = true;
            } else if self.parser.may_be_padding(line.text, &fault) {
                self.padding.add(line.number);
                self.pending.get_or_insert_with(|| self.parser.error(&line, &fault));
            } else {
                return Err(self.pending.take().unwrap_or_else(|| self.parser.error(&line, &fault)));
            }
        }
        Ok(None)
    }

    /// Whether the row just parsed, from `line`, starts a new take.
    #[inline]
    fn starts_take(&mut self, line: u64) -> bool {
        let RowParser { clock, values, .. } = &mut self.parser;
        let (after_blank, mut gap) = (std::mem::take(&mut self.after_blank), std::mem::take(&mut self.after_header));
        if let (Some(clock), Some(position), Some(rule)) = (clock, self.choice.time, self.gap_rule) {
            gap |= clock.step_to(values[position]).is_some_and(|step| rule.is_gap(step));
        }
        if let (Some(counter), Some(position)) = (&mut self.counter, self.choice.sequence) {
            gap |= counter.skips_to(values[position]);
        }
        self.count += 1;
        if self.count == 1 || (after_blank && self.split_at_blank) {
            return self.count > 1;
        }
        if gap && !self.join {
            self.gaps.add(line);
        } else if after_blank && !gap {
            self.blanks.add(line);
        }
        gap && !self.join
    }

    fn conclude(&mut self, warnings: &mut Vec<Warning>) -> Result<()> {
        if let Some(error) = self.pending.take().filter(|_| self.count == 0) {
            return Err(error);
        }
        let mut warn = |tally: &Tally, kind, message: String, help: Option<&str>| {
            let warning = Warning::new(kind, message).at(format!("{}:{}", self.parser.name, tally.first_line));
            warnings.push(help.into_iter().fold(warning, Warning::with_help));
        };
        if self.gaps.count > 0 {
            let gaps = counted(self.gaps.count, "gap");
            let message = format!("the log has {gaps}, the first before this line; the pipeline restarts after each");
            warn(&self.gaps, WarningKind::Gap, message, Some("--join runs on across gaps"));
        }
        if self.blanks.count > 0 && self.count >= TAKE_LEN * (self.blanks.count + 1) {
            let message = format!("blank rows seem to separate {} takes, which are read as one", self.blanks.count + 1);
            warn(&self.blanks, WarningKind::BlankRows, message, Some("--split-at-blank restarts the pipeline at each"));
        }
        if self.cut.count > 0 {
            let message = "the last row is shorter than all others and has no line ending, so it may be cut off";
            warn(
                &self.cut,
                WarningKind::Damaged,
                message.to_owned(),
                Some("remove the row, or end the line if it is whole"),
            );
        }
        if self.padding.count > 0 {
            let message =
                format!("dropped {} at the end as padding: values are missing", counted(self.padding.count, "row"));
            warn(&self.padding, WarningKind::Padding, message, None);
        }
        Ok(())
    }
}

impl Decoder for Rows {
    fn read(&mut self, frames: usize, values: &mut Vec<f64>, warnings: &mut Vec<Warning>) -> Result<Next> {
        for _ in 0..frames {
            if !std::mem::take(&mut self.held) {
                let Some(line) = self.advance()? else { return self.conclude(warnings).map(|()| Next::End) };
                self.held = self.starts_take(line);
                if self.held {
                    return Ok(Next::Gap);
                }
            }
            values.extend(self.choice.channels.iter().map(|&position| self.parser.values[position]));
        }
        Ok(Next::More)
    }
}
