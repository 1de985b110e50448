use core::fmt;

/// A copy of a name, or of its start, so that an error can quote text without borrowing it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Excerpt {
    bytes: [u8; CAPACITY],
    /// The length of the whole text, or 255 if that is less.
    len: u8,
}

const CAPACITY: usize = 23;

impl Excerpt {
    pub(crate) const fn new(text: &str) -> Self {
        let (text, mut bytes, mut index) = (text.as_bytes(), [0; CAPACITY], 0);
        while index < text.len() && index < CAPACITY {
            bytes[index] = text[index];
            index += 1;
        }
        Self { bytes, len: if text.len() > 255 { 255 } else { text.len() as u8 } }
    }

    /// The text, or the whole characters in its first 23 bytes. `Display` marks a cut with `...`.
    pub(super) fn as_str(&self) -> &str {
        let bytes = self.bytes.get(..self.len.into()).unwrap_or(&self.bytes);
        bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    fn ellipsis(&self) -> &'static str {
        if usize::from(self.len) > CAPACITY { "..." } else { "" }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.as_str(), self.ellipsis())
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Excerpt {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "\"{=str:a}{=str:a}\"", self.as_str(), self.ellipsis());
    }
}
