//! `CostSheet`: a model as data, which a project can store, review as a diff, and load at start-up.

mod contents;
mod deserialize;
pub(crate) mod errors;
mod freeze;
mod keys;
mod load;
mod loose;
mod nested;
mod serialize;
mod write;

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::contents::{Contents, Format};
use self::errors::SheetErrors;
use super::model::CostModel;
use crate::class::NodeClass;
use crate::cost::dimension::Dimension;

/// A [`CostModel`] as data. Needs the `serde` feature.
///
/// It is `Serialize` and `Deserialize`, so you pick the file format. In TOML it looks like this:
///
/// ```toml
/// format = 2
/// closed = ["gas"]
/// name = "v1"
///
/// [costs.gas]
/// "Op::Add" = "3"
/// "Op::Hash" = "30 + 6 * words"
/// ```
///
/// A key is a class's [name](NodeClass::name), or as much of the end of its
/// [path](NodeClass::path) as tells it from the others. A value is a whole number, or a formula as
/// [`CostModel::with_formula`] takes it. In the dimensions that `closed` lists, the sheet gives a
/// [closed](CostModel::closed) model, which takes no price from the attributes.
///
/// Deserializing refuses a format that is later than 2. Every other fault is kept until
/// [`to_model`](Self::to_model) or [`apply`](Self::apply), which list them all.
///
/// Each method takes the classes that the sheet is about. An enum brings its variants, the classes
/// that they hold, and all their ancestors. None needs the registry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CostSheet {
    contents: Contents,
}

impl CostSheet {
    /// A closed sheet with the whole formula in force for every concrete class, in those
    /// dimensions. This is how to release a version of a protocol: no later change to the
    /// attributes can reprice it.
    ///
    /// `declared` is worked out, so `2 * declared` over `30 + 6 * words` is `60 + 12 * words`. A
    /// class that a closed model leaves out stays left out.
    ///
    /// ```
    /// use nodeinfo::prelude::*;
    /// use nodeinfo::{CostModel, CostSheet, Dimension};
    ///
    /// const GAS: Dimension = Dimension::new("gas");
    ///
    /// #[node_info(dimensions = [GAS], GAS = 3)]
    /// enum Op {
    ///     Add,
    /// }
    ///
    /// let sheet = CostSheet::freeze(&CostModel::new("v1"), [Op::TYPE], [GAS])?;
    /// assert_eq!(sheet.to_model([Op::TYPE], [GAS])?.cost_in(GAS, &Op::Add).charge(), Ok(3));
    /// # Ok::<(), nodeinfo::SheetErrors>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every class that cannot be frozen exactly, with what to do about it: one with no cost or a
    /// dynamic one, a fraction of a formula with terms, a multiple of a fractional rate, classes
    /// behind `dyn` or a type parameter, and a class that shares its whole path with another.
    pub fn freeze(
        model: &CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<Self, SheetErrors> {
        let dimensions = dimensions.into_iter().collect();
        freeze::sheet(model, &Vec::from_iter(classes), &dimensions)
            .map(|contents| Self { contents })
    }

    /// The model's entries, sorted, so that a change to one is a small diff. An open model is
    /// written in format 1, and a closed one in format 2.
    ///
    /// No entry is left out. One for a class that is not among `classes` is written under its whole
    /// path, and loading the sheet with the same classes refuses it.
    pub fn of(model: &CostModel, classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        Self { contents: write::sheet(model, &Vec::from_iter(classes), false) }
    }

    /// As [`of`](Self::of), with the cost in force of every concrete class as well, in each open
    /// dimension that it must have. A dynamic cost is written as `declared`, and a missing one is
    /// left out.
    ///
    /// Prefer [`freeze`](Self::freeze) for a version of a protocol. This sheet stays open, so a
    /// class that is added later costs what its attribute says.
    pub fn complete(
        model: &CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
    ) -> Self {
        Self { contents: write::sheet(model, &Vec::from_iter(classes), true) }
    }

    /// The sheet with the key `old` changed to `new` in every dimension, for a file that was
    /// released before a class was renamed.
    ///
    /// `old` is the key as the file spells it, spaces aside. Where there is no such key this does
    /// nothing, so one list of renames can serve all your files.
    pub fn renamed(mut self, old: &str, new: &str) -> Self {
        self.contents
            .rows
            .iter_mut()
            .filter(|row| row.has_key(old))
            .for_each(|row| row.key = new.into());
        Self { contents: self.contents.sorted() }
    }

    /// The sheet without that key in any dimension, for a file that was released before a class was
    /// removed. The key is matched as by [`renamed`](Self::renamed).
    pub fn without(mut self, key: &str) -> Self {
        self.contents.rows.retain(|row| !row.has_key(key));
        self
    }

    /// The sheet in format 2, and closed in those dimensions. This is the upgrade step for a file
    /// that [`complete`](Self::complete) wrote. Each fault that loading then finds says its remedy.
    pub fn closed(mut self, dimensions: impl IntoIterator<Item = Dimension>) -> Self {
        self.contents.format = Format::Two;
        self.contents
            .closed
            .extend(dimensions.into_iter().map(|dimension| dimension.name().into()));
        Self { contents: self.contents.sorted() }
    }

    /// The name that a model from this sheet has.
    pub fn name(&self) -> &str {
        &self.contents.name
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
    /// An open sheet over a closed model gives a closed one, and looks at no attribute. A closed
    /// sheet replaces all that the model has in its closed dimensions.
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
            &self.contents,
            model,
            &Vec::from_iter(classes),
            &dimensions.collect::<Vec<_>>(),
        )
    }
}

impl Serialize for CostSheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize::sheet(&self.contents, serializer)
    }
}

impl<'de> Deserialize<'de> for CostSheet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize::sheet(deserializer).map(|contents| Self { contents })
    }
}
