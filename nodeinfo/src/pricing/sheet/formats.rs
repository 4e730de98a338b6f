//! The stored formats, and all that sets the older ones apart. Every later release must read each of
//! them to the same prices, so none ever changes.

/// The number in a file's `format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Format {
    /// The file has no such key. It loads only where formats 1 and 2 read it alike.
    Unstated = 0,
    One = 1,
    Two = 2,
    #[default]
    Three = 3,
}

/// What an older format lets a file do.
#[derive(Clone, Copy)]
pub(super) struct Allowances {
    /// A key that fits several classes goes to the one whose whole name it is.
    pub(super) prefers_whole_names: bool,
    /// Over an `unknown` or `ignored` entry, `..` keeps nothing, and no quantity is missed.
    pub(super) forgets_terms_that_are_off: bool,
    /// A row may do nothing, and a diff need not name its base.
    pub(super) is_lenient: bool,
}

impl Format {
    pub(super) fn from_number(number: u32) -> Option<Self> {
        [Self::Unstated, Self::One, Self::Two, Self::Three]
            .into_iter()
            .find(|it| *it as u32 == number)
    }

    /// The first format that has that top-level key.
    pub(super) fn introducing(key: &str) -> Option<Self> {
        match key {
            "format" | "name" | "costs" => Some(Self::Unstated),
            "closed" => Some(Self::Two),
            "exact" | "base" => Some(Self::Three),
            _ => None,
        }
    }

    pub(super) fn allowances(self) -> Allowances {
        Allowances {
            prefers_whole_names: self <= Self::One,
            forgets_terms_that_are_off: self <= Self::One,
            is_lenient: self <= Self::Two,
        }
    }
}
