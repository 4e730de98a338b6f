//! What a sheet holds: its text, which means nothing until it meets some classes.

use alloc::string::String;
use alloc::vec::Vec;

use super::errors::SheetError;

/// A stored format. Every later release must read each of these, so none ever changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Format {
    #[default]
    One = 1,
    Two = 2,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Contents {
    pub(super) format: Format,
    /// The names of the closed dimensions.
    pub(super) closed: Vec<String>,
    pub(super) name: String,
    /// Sorted by dimension and key. A key that was given twice is here twice.
    pub(super) rows: Vec<Row>,
    /// The dimensions that have a table with nothing in it, whose names must still be right.
    pub(super) empty_tables: Vec<String>,
    /// Each is a fault, whose advice depends on the classes.
    pub(super) nested: Vec<NestedRow>,
    /// What else was wrong with the file.
    pub(super) faults: Vec<SheetError>,
}

impl Contents {
    pub(super) fn sorted(mut self) -> Self {
        self.closed.sort_unstable();
        self.closed.dedup();
        self.rows.sort_unstable();
        self.empty_tables.sort_unstable();
        self.nested.sort_unstable();
        self.faults.sort_unstable();
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row {
    pub(super) dimension: String,
    pub(super) key: String,
    /// A formula or a number, as text.
    pub(super) value: String,
}

impl Row {
    /// Whether the key is spelt so, spaces aside.
    pub(super) fn has_key(&self, key: &str) -> bool {
        let is_seen = |letter: &char| !letter.is_whitespace();
        self.key.chars().filter(is_seen).eq(key.chars().filter(is_seen))
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> SheetError {
        SheetError::new(Some(&self.dimension), Some(&self.key), message)
    }
}

/// A row that has a table where its cost should be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NestedRow {
    pub(super) dimension: String,
    pub(super) key: String,
    /// Each number or text in the table, after the keys that lead to it.
    pub(super) leaves: Vec<(Vec<String>, String)>,
}

impl NestedRow {
    pub(super) fn fault(&self, advice: &str) -> SheetError {
        let message = ["a cost is a whole number or a formula, and this is a table", advice];
        SheetError::new(Some(&self.dimension), Some(&self.key), message.concat())
    }
}
