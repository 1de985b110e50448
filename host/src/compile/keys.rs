//! Reading the keys of one TOML table, with errors that name the file, the line and the key.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Error, ErrorKind, Result};

type Item<'a> = Spanned<DeValue<'a>>;

/// A pipeline's text, and what to call it in a message.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    /// A mistake at the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Error::new(ErrorKind::Pipeline, message).at(format_args!("{}:{line}", self.name))
    }
}

/// A table: the whole file, its input or a stage.
#[derive(Clone)]
pub struct Keys<'a> {
    source: Source<'a>,
    table: &'a DeTable<'a>,
    span: Range<usize>,
    /// What a message calls the table.
    pub subject: &'static str,
}

/// A type that a key can have.
pub trait FromToml<'a>: Sized {
    /// Completes "must be …".
    fn expected() -> String;
    fn read(source: Source<'a>, item: &'a Item<'a>) -> Option<Self>;
}

impl<'a> Keys<'a> {
    pub fn root(source: Source<'a>, table: &'a DeTable<'a>) -> Self {
        Self { source, table, span: 0..0, subject: "the pipeline" }
    }

    /// Names the table, and refuses any key that is not `known`.
    pub fn only(self, subject: &'static str, known: &[&str]) -> Result<Self> {
        let unknown = self.table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            None => Ok(Self { subject, ..self }),
            Some(key) => Err(self
                .source
                .error(key.span(), format_args!("{subject} has no key `{}`", key.get_ref()))
                .with_help(suggest(key.get_ref(), known.iter().copied()))),
        }
    }

    /// A mistake in the table as a whole.
    pub fn error(&self, message: impl Display) -> Error {
        self.source.error(self.span.clone(), message)
    }

    /// "`key` of the subject", then `complaint`, at the key's line if it is given.
    pub fn key_error(&self, key: &str, complaint: impl Display) -> Error {
        let span = self.table.get(key).map_or(self.span.clone(), Spanned::span);
        self.source.error(span, format_args!("`{key}` of {} {complaint}", self.subject))
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn optional<T: FromToml<'a>>(&self, key: &str) -> Result<Option<T>> {
        let read = |item| T::read(self.source, item).ok_or_else(|| self.refuse(key, T::expected()));
        self.table.get(key).map(read).transpose()
    }

    /// The value of `key`, which is required unless it has a `default`.
    pub fn get<T: FromToml<'a>>(&self, key: &str, default: impl Into<Option<T>>) -> Result<T> {
        self.optional(key)?.or(default.into()).ok_or_else(|| {
            self.error(format_args!("{} needs the key `{key}`", self.subject))
                .with_help(format_args!("set it to {}", T::expected()))
        })
    }

    /// A whole number within `range`.
    pub fn count(&self, key: &str, range: RangeInclusive<usize>, default: impl Into<Option<usize>>) -> Result<usize> {
        let value: i64 = self.get(key, default.into().map(|count| count as i64))?;
        let count = usize::try_from(value).ok().filter(|count| range.contains(count));
        count.ok_or_else(|| {
            self.key_error(key, format_args!("must be from {} to {}, not {value}", range.start(), range.end()))
        })
    }

    /// A number that is above 0, also as an `f32`.
    pub fn positive(&self, key: &str, default: impl Into<Option<f64>>) -> Result<f64> {
        let value: f64 = self.get(key, default)?;
        if value as f32 >= f32::MIN_POSITIVE { Ok(value) } else { Err(self.refuse(key, "above 0 (at least 1.2e-38)")) }
    }

    /// The option that `key` names. The first is the default.
    pub fn choice<T: Copy>(&self, key: &str, options: &[(&'static str, T)]) -> Result<T> {
        self.lookup(key, self.get(key, options[0].0)?, options)
    }

    /// The option called `name`, which `key` gave.
    pub fn lookup<T: Copy>(&self, key: &str, name: &str, options: &[(&'static str, T)]) -> Result<T> {
        let found = options.iter().find(|option| option.0 == name).map(|option| option.1);
        found.ok_or_else(|| {
            self.key_error(key, format_args!("cannot be \"{name}\""))
                .with_help(suggest(name, options.iter().map(|option| option.0)))
        })
    }

    /// `key` is not what was `expected`.
    pub fn refuse(&self, key: &str, expected: impl Display) -> Error {
        let given = self.table.get(key).and_then(|item| self.source.text.get(item.span())).unwrap_or("its default");
        let brief: String = given.lines().next().unwrap_or_default().chars().take(40).collect();
        let ellipsis = if brief.len() < given.len() { "…" } else { "" };
        self.key_error(key, format_args!("must be {expected}, not {brief}{ellipsis}"))
    }
}

/// Help for a `name` that is not among `known`.
pub fn suggest<'n>(name: &str, known: impl Iterator<Item = &'n str> + Clone) -> String {
    let all = known.clone().collect::<Vec<_>>().join(", ");
    let name = name.to_lowercase();
    // "hanning" is two letters from "hamming", but means "hann".
    let distance = |known: &str| {
        if known.len() > 3 && name.starts_with(known) { 1 } else { strsim::damerau_levenshtein(&name, known) }
    };
    match known.map(|known| (distance(known), known)).min().filter(|&(distance, _)| distance <= name.len().div_ceil(4))
    {
        Some((_, close)) => format!("did you mean `{close}`? The choices are {all}"),
        None => format!("the choices are {all}"),
    }
}

macro_rules! from_toml {
    ($($ty:ty, $expected:literal, |$source:pat_param, $item:ident| $read:expr;)*) => {$(
        impl<'a> FromToml<'a> for $ty {
            fn expected() -> String {
                $expected.to_owned()
            }

            fn read($source: Source<'a>, $item: &'a Item<'a>) -> Option<Self> {
                $read
            }
        }
    )*};
}

from_toml! {
    bool, "true or false", |_, item| item.get_ref().as_bool();
    &'a str, "a string", |_, item| item.get_ref().as_str();
    i64, "a whole number", |_, item| {
        item.get_ref().as_integer().and_then(|integer| i64::from_str_radix(integer.as_str(), integer.radix()).ok())
    };
    f64, "a finite number", |source, item| match item.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok().filter(|&value: &f64| (value as f32).is_finite()),
        _ => i64::read(source, item).map(|integer| integer as f64),
    };
    Keys<'a>, "a table", |source, item| {
        item.get_ref().as_table().map(|table| Keys { source, table, span: item.span(), subject: "a stage" })
    };
}

impl<'a, T: FromToml<'a>> FromToml<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list, each item {}", T::expected())
    }

    fn read(source: Source<'a>, item: &'a Item<'a>) -> Option<Self> {
        item.get_ref().as_array()?.iter().map(|item| T::read(source, item)).collect()
    }
}

/// A key that can be written in two ways.
pub enum Either<A, B> {
    First(A),
    Second(B),
}

impl<'a, A: FromToml<'a>, B: FromToml<'a>> FromToml<'a> for Either<A, B> {
    fn expected() -> String {
        format!("{} or {}", A::expected(), B::expected())
    }

    fn read(source: Source<'a>, item: &'a Item<'a>) -> Option<Self> {
        A::read(source, item).map(Self::First).or_else(|| B::read(source, item).map(Self::Second))
    }
}
