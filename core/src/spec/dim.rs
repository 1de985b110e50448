use core::fmt;

/// One dimension of a [`TensorSpec`](super::TensorSpec): a name, a size or both.
///
/// Two dimensions are equal when they have the same size, or have no size and the same name.
///
/// ```
/// use skewless_core::dtype::DType;
/// use skewless_core::spec::{Dim, TensorSpec};
///
/// let input = TensorSpec::new(&[Dim::free("samples"), Dim::fixed(3)])?.with_dtype(DType::I16);
/// assert_eq!(input.to_string(), "i16[samples, 3]");
/// assert_eq!(Dim::bound("channels", 3), Dim::fixed(3));
/// # Ok::<(), skewless_core::spec::SpecError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Dim<'a> {
    /// Empty for a dimension that has only a size.
    pub(super) name: &'a str,
    pub(super) size: Option<usize>,
}

impl<'a> Dim<'a> {
    /// A named dimension that matches any size, 0 included.
    pub const fn free(name: &'a str) -> Self {
        Self { name, size: None }
    }

    /// A dimension of this size, without a name.
    pub const fn fixed(size: usize) -> Self {
        Self::bound("", size)
    }

    /// A named dimension of this size.
    pub const fn bound(name: &'a str, size: usize) -> Self {
        Self { name, size: Some(size) }
    }

    /// Its name, if it has one.
    pub const fn name(&self) -> Option<&'a str> {
        if self.name.is_empty() { None } else { Some(self.name) }
    }

    /// Its size, unless it is free.
    pub const fn size(&self) -> Option<usize> {
        self.size
    }

    /// Reads `40` or `time=49`. Any other text becomes a name, for [`is_well_formed`](Self::is_well_formed) to judge.
    pub(super) const fn parse(text: &'a str) -> Self {
        let text = text.trim_ascii();
        match (parse_size(text), split_once(text, b'=')) {
            (Some(size), _) => Self::fixed(size),
            (None, (name, Some(size))) => match parse_size(size.trim_ascii()) {
                Some(size) if !name.is_empty() => Self::bound(name.trim_ascii(), size),
                _ => Self::free(text),
            },
            (None, (_, None)) => Self::free(text),
        }
    }

    /// Names are ASCII identifiers, so that `-1`, `4O` or a 40 after a no-break space cannot match every size.
    pub(super) const fn is_well_formed(&self) -> bool {
        let mut rest = self.name.as_bytes();
        match rest {
            [] => return self.size.is_some(),
            [b'0'..=b'9', ..] => return false,
            _ => {}
        }
        while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', others @ ..] = rest {
            rest = others;
        }
        rest.is_empty()
    }

    pub(super) const fn is_named(&self, name: &str) -> bool {
        !name.is_empty() && same_text(self.name, name)
    }
}

/// `==` for a `const fn`.
pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

/// The text before the first ASCII `separator`, and that after it if there is one.
pub(super) const fn split_once(text: &str, separator: u8) -> (&str, Option<&str>) {
    let mut index = 0;
    while index < text.len() && text.as_bytes()[index] != separator {
        index += 1;
    }
    match (text.split_at_checked(index), text.split_at_checked(index + 1)) {
        (Some((before, _)), Some((_, after))) => (before, Some(after)),
        _ => (text, None),
    }
}

const fn parse_size(text: &str) -> Option<usize> {
    match usize::from_str_radix(text, 10) {
        Ok(size) => Some(size),
        Err(_) => None,
    }
}

impl PartialEq for Dim<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && (self.size.is_some() || self.name == other.name)
    }
}

impl Eq for Dim<'_> {}

impl fmt::Display for Dim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name, self.size) {
            (name, None) => f.write_str(name),
            ("", Some(size)) => write!(f, "{size}"),
            (name, Some(size)) => write!(f, "{name}={size}"),
        }
    }
}

impl fmt::Debug for Dim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Dim<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        match (self.name, self.size) {
            (name, None) => defmt::write!(f, "{=str:a}", name),
            ("", Some(size)) => defmt::write!(f, "{=usize}", size),
            (name, Some(size)) => defmt::write!(f, "{=str:a}={=usize}", name, size),
        }
    }
}
