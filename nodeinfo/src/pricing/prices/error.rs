//! Why a table of prices could not be built.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

use crate::class::NodeClass;
use crate::class::names::DistinctNames;
use crate::cost::dimension::Dimension;

/// Some classes cannot be given a price in the dimension of a [`Prices`](super::Prices).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PricesError {
    dimension: Dimension,
    classes: Vec<&'static NodeClass>,
    errors: BTreeMap<ErrorKind, Vec<&'static NodeClass>>,
}

/// What is wrong with one class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ErrorKind {
    NoCost,
    HeldAbstract,
    ModelPredatesDimension,
    PerOfZero,
    NotOneQuantity,
}

impl PricesError {
    /// `Ok` if there are no errors.
    pub(super) fn check(
        dimension: Dimension,
        mut found: Vec<(&'static NodeClass, ErrorKind)>,
    ) -> Result<(), Self> {
        if found.is_empty() {
            return Ok(());
        }
        found.sort_unstable();
        found.dedup_by_key(|(class, _)| *class);
        let mut errors = BTreeMap::<_, Vec<_>>::new();
        for &(class, error) in &found {
            errors.entry(error).or_default().push(class);
        }
        Err(Self {
            dimension,
            classes: found.into_iter().map(|(class, _)| class).collect(),
            errors,
        })
    }

    /// Every class at error, sorted by path.
    pub fn classes(&self) -> &[&'static NodeClass] {
        &self.classes
    }
}

impl fmt::Display for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dimension, names) =
            (self.dimension, DistinctNames::among(self.classes.iter().copied()));
        for (index, (error, classes)) in self.errors.iter().enumerate() {
            f.write_str(if index == 0 { "these classes " } else { "\nthese classes " })?;
            match error {
                ErrorKind::NoCost => {
                    write!(f, "have no {dimension}; declare it, or give them entries:")
                }
                ErrorKind::HeldAbstract => write!(
                    f,
                    "are abstract, so a transparent field that holds one has no {dimension}; hold a \
                     concrete class:"
                ),
                ErrorKind::ModelPredatesDimension => write!(
                    f,
                    "have no {dimension}, since the model is closed and knows nothing of that dimension; \
                     give it entries there, or use `Prices::declared`:"
                ),
                ErrorKind::PerOfZero => write!(f, "have a price in {dimension} whose `per` is 0:"),
                ErrorKind::NotOneQuantity => write!(
                    f,
                    "have a rate in {dimension}, and not exactly one quantity for it; declare one with \
                     `quantity(name)`:"
                ),
            }?;
            for class in classes {
                write!(f, "\n  {} at {}", names.of(class), class.location())?;
            }
        }
        Ok(())
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PricesError {}
