//! What is wrong with a sheet.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, slice};

/// One fault in a [`CostSheet`](super::CostSheet).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SheetError {
    dimension: Option<String>,
    key: Option<String>,
    message: String,
}

impl SheetError {
    pub(super) fn new(
        dimension: Option<&str>,
        key: Option<&str>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            dimension: dimension.map(Into::into),
            key: key.map(Into::into),
            message: message.into(),
        }
    }

    /// The dimension's name as it was written, if the fault is in or under one.
    pub fn dimension(&self) -> Option<&str> {
        self.dimension.as_deref()
    }

    /// The key as it was written: a class's under a dimension, and otherwise one at the top level.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

impl fmt::Display for SheetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Escaped, so that a line break or an unseen character in a key shows for what it is.
        match (self.dimension().map(str::escape_debug), self.key()) {
            (Some(dimension), Some(key)) => write!(f, "[costs.{dimension}] {key:?}: ")?,
            (Some(dimension), None) => write!(f, "[costs.{dimension}]: ")?,
            (None, Some(key)) => write!(f, "{key:?}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl core::error::Error for SheetError {}

/// Every fault in a [`CostSheet`](super::CostSheet). It prints a line for each.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct SheetErrors {
    errors: Vec<SheetError>,
}

impl SheetErrors {
    pub(super) fn new(mut errors: Vec<SheetError>) -> Self {
        errors.sort();
        Self { errors }
    }

    /// How many faults there are.
    pub fn len(&self) -> usize {
        self.errors.len()
    }

    /// Always false: a sheet with no faults gives `Ok`.
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Every fault, sorted by dimension and key.
    pub fn iter(&self) -> slice::Iter<'_, SheetError> {
        self.errors.iter()
    }
}

impl<'a> IntoIterator for &'a SheetErrors {
    type Item = &'a SheetError;
    type IntoIter = slice::Iter<'a, SheetError>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for SheetErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the sheet has {} fault{}:", self.len(), if self.len() == 1 { "" } else { "s" })?;
        self.iter().try_for_each(|error| write!(f, "\n  {error}"))
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for SheetErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for SheetErrors {}
