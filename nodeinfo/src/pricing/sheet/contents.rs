//! What a sheet holds: its text, which means nothing until it meets some classes.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::errors::SheetError;
use super::formats::Format;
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
    pub(super) faults: Vec<SheetError>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row {
    pub(super) dimension: String,
    pub(super) key: String,
    /// A formula or a number, as text.
    pub(super) value: String,
}

impl Row {
    pub(super) fn fault(&self, message: impl Into<String>) -> SheetError {
        SheetError::new(Some(&self.dimension), Some(&self.key), message)
    }
}

/// Each fault quotes a name, so without a limit a small file could take gigabytes to refuse.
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
        self.faults.sort_unstable();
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
            (Err(fault), _) => {
                self.faults.push(SheetError::new(None, Some(name), format!("`{method}` {fault}")));
            }
        }
        self.sorted()
    }

    /// The key that is spelt so, or else the only one that ends in the name or that the name ends in.
    fn key_meant_by(&self, name: &str) -> Result<String, String> {
        let (name, keys) = (tidy(name), self.rows.iter().map(|row| tidy(&row.key)));
        let ends_in =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| it.ends_with("::"));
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
