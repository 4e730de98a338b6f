//! `CostSheet`: a model as data, which a project can store, review as a diff, and load at start-up.

mod contents;
mod deserialize;
pub(crate) mod errors;
mod freeze;
mod keys;
mod load;
mod serialize;

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::contents::{Contents, Format};
use self::errors::SheetErrors;
use super::model::CostModel;
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::dimension::Dimension;

/// A [`CostModel`] as data. Needs the `serde` feature.
///
/// It is `Serialize` and `Deserialize`, so you pick the file format. In TOML it looks like this:
///
/// ```toml
/// format = 3
/// closed = ["gas"]
/// exact = true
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
/// Deserializing refuses a later format, a missing `name`, and a top-level key that is unknown or of
/// the wrong type. The errors of the rows are kept until [`to_model`](Self::to_model) or
/// [`apply`](Self::apply), which list them all. A sheet that is seen to have an error is not written.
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
    /// class that a closed model leaves out stays left out. A class is asked only for the dimensions
    /// that it lists, or has a cost or an entry in.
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
    /// behind `dyn` or a type parameter, and a class that shares its whole path with another. Also
    /// each dimension in which the model has entries, and which is not among those given.
    pub fn freeze(
        model: &CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<Self, SheetErrors> {
        let dimensions = dimensions.into_iter().collect();
        freeze::sheet(model, &Vec::from_iter(classes), &dimensions)
            .map(|contents| Self { contents })
    }

    /// The model's entries, sorted, so that a change to one is a small diff.
    ///
    /// No entry is left out. One for a class that is not among `classes` is written under its whole
    /// path, and loading the sheet with the same classes refuses it.
    pub fn of(model: &CostModel, classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        Self { contents: freeze::sheet_of_entries(model, &Hierarchy::of(classes)) }
    }

    /// The sheet as a diff over the model of that name, as the key `base` makes it.
    pub fn based_on(mut self, model: &str) -> Self {
        self.contents.format = Format::Three;
        self.contents.base = Some(model.into());
        self
    }

    /// The sheet with the key `old` changed to `new` in every dimension, for a file that was
    /// released before a class was renamed.
    ///
    /// `old` matches the key that is spelt so, or else the only one that ends in it or that it ends
    /// in. If it matches none, that is an error when the sheet is loaded.
    pub fn renamed(self, old: &str, new: &str) -> Self {
        Self { contents: self.contents.rekey("renamed", old, Some(new)) }
    }

    /// The sheet without that key in any dimension, for a file that was released before a class was
    /// removed. The key is matched as by [`renamed`](Self::renamed).
    pub fn without(self, key: &str) -> Self {
        Self { contents: self.contents.rekey("without", key, None) }
    }

    /// The sheet, closed in those dimensions. This upgrades a file of format 1 that lists every
    /// class. Each error that loading then finds says its remedy.
    pub fn closed(mut self, dimensions: impl IntoIterator<Item = Dimension>) -> Self {
        self.contents.format = self.contents.format.max(Format::Two);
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
    /// Every error, with its key. One of them is a formula that leaves out a quantity of the
    /// formula that it replaces, since `700` in place of `20 + 3 * words` makes every word free.
    /// Write `700 + ..` to keep the term, or `700 + 0 * words` to drop it. A sheet that has a
    /// `base` is refused, since it is for [`apply`](Self::apply).
    pub fn to_model(
        &self,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<CostModel, SheetErrors> {
        self.load(None, classes, dimensions)
    }

    /// The earlier model with this sheet laid over it, so that a protocol version can be a diff.
    /// The result has the sheet's name.
    ///
    /// An open sheet over a closed model gives a closed one, and looks at no attribute. A closed
    /// sheet replaces all that the model has in its closed dimensions.
    ///
    /// # Errors
    ///
    /// As for [`to_model`](Self::to_model), and if the sheet's `base` names another model. An open
    /// sheet of format 3 over a closed model must have a `base`. No part of an invalid sheet is applied; pass a clone to
    /// keep the earlier model.
    pub fn apply(
        &self,
        model: CostModel,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<CostModel, SheetErrors> {
        self.load(Some(model), classes, dimensions)
    }

    fn load(
        &self,
        base: Option<CostModel>,
        classes: impl IntoIterator<Item = &'static NodeClass>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Result<CostModel, SheetErrors> {
        let dimensions = [Dimension::CYCLES, Dimension::SIZE].into_iter().chain(dimensions);
        load::apply(&self.contents, base, &Hierarchy::of(classes), &dimensions.collect::<Vec<_>>())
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
