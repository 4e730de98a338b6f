//! What a sheet holds, and in which format. Its text means nothing until it meets some classes.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::errors::SheetError;
use super::keys::tidy;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Contents {
    pub(super) format: Format,
    /// The names of the closed dimensions.
    pub(super) closed: Vec<String>,
    /// A key must have its class's whole name, in the same spelling.
    pub(super) is_exact: bool,
    /// The name of the model that this is a diff over.
    pub(super) base: Option<String>,
    pub(super) name: String,
    /// Sorted by dimension and key. A key that was given twice is here twice.
    pub(super) rows: Vec<Row>,
    /// The dimensions that have a table with nothing in it, whose names must still be right.
    pub(super) empty_tables: Vec<String>,
    /// What could not be read, and each `renamed` or `without` that matched nothing.
    pub(super) errors: Vec<SheetError>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row {
    pub(super) dimension: String,
    pub(super) key: String,
    /// A formula or a number, as text.
    pub(super) value: String,
}

impl Row {
    pub(super) fn error(&self, message: impl Into<String>) -> SheetError {
        SheetError::new(Some(&self.dimension), Some(&self.key), message)
    }
}

/// Each error quotes a name, so without a limit a small file could take gigabytes to refuse.
pub(super) fn check_length(name: &str) -> Result<(), String> {
    const MOST_BYTES: usize = 1000;

    match name.len() {
        ..=MOST_BYTES => Ok(()),
        length => {
            Err(format!("a name in a sheet may have {MOST_BYTES} bytes, and one has {length}"))
        }
    }
}

impl Contents {
    pub(super) fn sorted(mut self) -> Self {
        self.closed.sort_unstable();
        self.closed.dedup();
        self.rows.sort_unstable();
        self.empty_tables.sort_unstable();
        self.errors.sort_unstable();
        self
    }

    pub(super) fn check_lengths(&self) -> Result<(), String> {
        let of_rows = self.rows.iter().flat_map(|row| [&row.dimension, &row.key]);
        let mut names = self.closed.iter().chain(&self.base).chain([&self.name]).chain(of_rows);
        names.try_for_each(|name| check_length(name))
    }

    /// Gives the rows that `name` means the key `new`, or without one removes them. `method` is what
    /// the user called.
    pub(super) fn rekey(mut self, method: &str, name: &str, new: Option<&str>) -> Self {
        match (self.key_meant_by(name), new) {
            (Ok(old), Some(new)) => {
                for row in self.rows.iter_mut().filter(|row| tidy(&row.key) == old) {
                    row.key = new.into();
                }
            }
            (Ok(old), None) => self.rows.retain(|row| tidy(&row.key) != old),
            (Err(error), _) => {
                self.errors.push(SheetError::new(None, Some(name), format!("`{method}` {error}")));
            }
        }
        self.sorted()
    }

    /// The key that is spelt so, or else the only one that ends in the name or that the name ends in.
    fn key_meant_by(&self, name: &str) -> Result<String, String> {
        let (name, keys) = (tidy(name), self.rows.iter().map(|row| tidy(&row.key)));
        let ends_in = |long: &str, short: &str| {
            long.strip_suffix(short).is_some_and(|start| start.ends_with("::"))
        };
        let alike: BTreeSet<String> =
            keys.filter(|key| *key == name || ends_in(key, &name) || ends_in(&name, key)).collect();
        match Vec::from_iter(&alike)[..] {
            _ if alike.contains(&name) => Ok(name),
            [only] => Ok(only.clone()),
            [] => {
                Err("matches no key of this sheet; correct it, or leave it out for this file"
                    .into())
            }
            [first, second, ..] => {
                Err(format!("matches both {first:?} and {second:?}; give one of those"))
            }
        }
    }
}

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
            .find(|format| *format as u32 == number)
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
