//! Why a table of prices could not be built.

use alloc::vec::Vec;
use core::fmt;

use crate::class::NodeClass;
use crate::class::names::DistinctNames;
use crate::cost::dimension::Dimension;

/// Some classes have no cost in the dimension of a [`Prices`](super::Prices).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PricesError {
    pub(super) dimension: Dimension,
    pub(super) classes: Vec<&'static NodeClass>,
}

impl PricesError {
    /// Every class that has none, sorted by path.
    pub fn classes(&self) -> &[&'static NodeClass] {
        &self.classes
    }
}

impl fmt::Display for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "these classes have no {}; declare it, or give them entries:", self.dimension)?;
        let names = DistinctNames::among(self.classes.iter().copied());
        let mut line =
            |class: &&NodeClass| write!(f, "\n  {} at {}", names.of(class), class.location());
        self.classes.iter().try_for_each(&mut line)
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PricesError {}
