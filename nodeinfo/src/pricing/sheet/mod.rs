//! `CostSheet`: a model as data, which a project can store, review as a diff, and load at start-up.

pub(crate) mod errors;
mod format;
mod keys;
mod load;
mod loose;
mod quantities;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

use self::errors::{SheetError, SheetErrors};
use super::model::CostModel;
use crate::class::NodeClass;
use crate::cost::dimension::Dimension;

/// A [`CostModel`] as data. Needs the `serde` feature.
///
/// It is `Serialize` and `Deserialize`, so you pick the file format. In TOML it looks like this:
///
/// ```toml
/// format = 1
/// name = "v2"
///
/// [costs.gas]
/// "Op::Add" = 3
/// "Op::Hash" = "30 + 6 * words"
/// ```
///
/// A key is a class's [name](NodeClass::name), or as much of the end of its
/// [path](NodeClass::path) as tells it from the others. A value is a whole number, or a formula as
/// [`CostModel::with_formula`] takes it.
///
/// Deserializing refuses a format that is later than 1. Every other fault is kept until
/// [`to_model`](Self::to_model) or [`apply`](Self::apply), which list them all.
///
/// Each method takes the classes that the sheet is about. An enum brings its variants, the classes
/// that they hold, and all their ancestors. None needs the registry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CostSheet {
    name: String,
    /// Sorted by dimension and key. A key that was given twice is here twice.
    rows: Vec<Row>,
    /// The dimensions that have a table with nothing in it, whose names must still be right.
    empty_tables: Vec<String>,
    /// What was wrong with the file, apart from its rows.
    faults: Vec<SheetError>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Row {
    dimension: String,
    key: String,
    /// A formula or a number, as text.
    value: String,
}

impl CostSheet {
    /// The model's entries, sorted, so that a change to one is a small diff.
    ///
    /// No entry is left out. One for a class that is not among `classes` is written under its whole
    /// path, and loading the sheet with the same classes refuses it.
    pub fn of(model: &CostModel, classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        write::sheet(model, &classes.into_iter().collect::<Vec<_>>(), false)
    }

    /// The model's entries, and the cost in force of every concrete class, in each dimension that
    /// it must have: a protocol version, frozen against later changes to the attributes.
    ///
    /// A dynamic cost is written as `declared`, and a missing one is left out.
    pub fn complete(
        model: &CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
    ) -> Self {
        write::sheet(model, &classes.into_iter().collect::<Vec<_>>(), true)
    }

    /// The name that a model from this sheet has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The model that the sheet describes. Cycles and size need not be among `dimensions`.
    ///
    /// # Errors
    ///
    /// Every fault, with its key. One of them is a formula that leaves out a quantity of the
    /// formula that it replaces, since `700` in place of `20 + 3 * words` makes every word free.
    /// Write `700 + ..` to keep the term, or `700 + 0 * words` to drop it.
    pub fn to_model(
        &self,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<CostModel, SheetErrors> {
        self.apply(CostModel::new(""), classes, dimensions)
    }

    /// The earlier model with this sheet laid over it, so that a protocol version can be a diff.
    /// The result has the sheet's name.
    ///
    /// # Errors
    ///
    /// As for [`to_model`](Self::to_model). No part of a faulty sheet is applied; pass a clone to
    /// keep the earlier model.
    pub fn apply(
        &self,
        model: CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<CostModel, SheetErrors> {
        let dimensions = [Dimension::CYCLES, Dimension::SIZE].into_iter().chain(dimensions);
        load::apply(
            self,
            model,
            &classes.into_iter().collect::<Vec<_>>(),
            &dimensions.collect::<Vec<_>>(),
        )
    }
}
