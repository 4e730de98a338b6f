//! What is wrong with a sheet.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, slice};

/// One error in a [`CostSheet`](super::CostSheet).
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

    /// The dimension's name as it was written, if the error is in or under one.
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

/// How many errors are printed.
pub(super) const SHOWN: usize = 100;

/// Every error in a [`CostSheet`](super::CostSheet). It prints a line for each of the first 100, and
/// counts the rest.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct SheetErrors {
    errors: Vec<SheetError>,
}

impl SheetErrors {
    /// `Ok` if there are no errors.
    pub(super) fn check(mut errors: Vec<SheetError>) -> Result<(), Self> {
        errors.sort();
        if errors.is_empty() { Ok(()) } else { Err(Self { errors }) }
    }

    /// How many errors there are.
    pub fn len(&self) -> usize {
        self.errors.len()
    }

    /// Always false: a sheet with no errors gives `Ok`.
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Every error, sorted by dimension and key.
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
        write!(f, "the sheet has {} error{}:", self.len(), if self.len() == 1 { "" } else { "s" })?;
        self.iter().take(SHOWN).try_for_each(|error| write!(f, "\n  {error}"))?;
        match self.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            rest => write!(f, "\n  and {rest} more"),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for SheetErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for SheetErrors {}
