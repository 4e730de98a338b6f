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
    faults: BTreeMap<Fault, Vec<&'static NodeClass>>,
}

/// What is wrong with one class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fault {
    NoCost,
    HeldAbstract,
    ModelPredatesDimension,
    PerOfZero,
    NotOneQuantity,
}

impl PricesError {
    /// `Ok` if there are no faults.
    pub(super) fn check(
        dimension: Dimension,
        mut found: Vec<(&'static NodeClass, Fault)>,
    ) -> Result<(), Self> {
        if found.is_empty() {
            return Ok(());
        }
        found.sort_unstable();
        found.dedup_by_key(|(class, _)| *class);
        let mut faults = BTreeMap::<_, Vec<_>>::new();
        for &(class, fault) in &found {
            faults.entry(fault).or_default().push(class);
        }
        Err(Self {
            dimension,
            classes: found.into_iter().map(|(class, _)| class).collect(),
            faults,
        })
    }

    /// Every class at fault, sorted by path.
    pub fn classes(&self) -> &[&'static NodeClass] {
        &self.classes
    }
}

impl fmt::Display for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dimension, names) =
            (self.dimension, DistinctNames::among(self.classes.iter().copied()));
        for (index, (fault, classes)) in self.faults.iter().enumerate() {
            f.write_str(if index == 0 { "these classes " } else { "\nthese classes " })?;
            match fault {
                Fault::NoCost => {
                    write!(f, "have no {dimension}; declare it, or give them entries:")
                }
                Fault::HeldAbstract => write!(
                    f,
                    "are abstract, so a transparent field that holds one has no {dimension}; hold a \
                     concrete class:"
                ),
                Fault::ModelPredatesDimension => write!(
                    f,
                    "have no {dimension}, since the model is closed and knows nothing of that dimension; \
                     give it entries there, or use `Prices::declared`:"
                ),
                Fault::PerOfZero => write!(f, "have a price in {dimension} whose `per` is 0:"),
                Fault::NotOneQuantity => write!(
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
