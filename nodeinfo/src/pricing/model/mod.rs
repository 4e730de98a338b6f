//! A target's costs, laid over those that the classes declare.

mod entries;
pub(crate) mod query;
mod validate;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use self::entries::Entries;
use self::query::ModelOver;
use super::in_force::InForce;
use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::estimate::Estimate;
use crate::cost::formula::Formula;
use crate::cost::formula_error::FormulaError;
use crate::cost::units::{NodeCycles, NodeSize};

/// A target's costs: a provider, for every node type, that replaces some classes' figures.
///
/// Each replacement is an *entry*, and acts as if its class had declared it. It replaces the
/// class's own cost, dynamic or not, and reaches the subclasses that declare none. It also replaces
/// a context's closure, and the dynamic cost of a transparent wrapper around the class.
///
/// ```
/// use nodeinfo::CostModel;
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_8, size = SIZE_1)]
/// struct DivNode;
///
/// let aarch64 = CostModel::new("aarch64").with_cycles(DivNode::TYPE, CYCLES_16);
/// assert_eq!(aarch64.cycles(&DivNode), CYCLES_16);
/// assert_eq!(aarch64.size(&DivNode), SIZE_1);
/// ```
#[derive(Clone)]
#[must_use]
pub struct CostModel {
    name: String,
    built_in: [Entries; 2],
    /// Sorted by dimension.
    others: Vec<Entries>,
}

impl CostModel {
    /// A model with no entries. Reports and tables call it by that name.
    pub fn new(name: impl Into<String>) -> Self {
        let built_in = [Dimension::CYCLES, Dimension::SIZE].map(Entries::new);
        Self { name: name.into(), built_in, others: Vec::new() }
    }

    /// The name given to [`new`](Self::new).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the class's cycles, replacing any earlier entry. `CYCLES_UNSET` removes the entry.
    pub fn with_cycles(self, class: &'static NodeClass, cycles: NodeCycles) -> Self {
        self.with(Dimension::CYCLES, class, cycles)
    }

    /// Sets the class's size, replacing any earlier entry. `SIZE_UNSET` removes the entry.
    pub fn with_size(self, class: &'static NodeClass, size: NodeSize) -> Self {
        self.with(Dimension::SIZE, class, size)
    }

    /// Sets the class's cost in that dimension, replacing any earlier entry. [`Cost::UNSET`]
    /// removes the entry.
    ///
    /// # Panics
    ///
    /// If the dimension cannot hold the figure: it is negative and the dimension is not signed, or
    /// it is more than the `MAX` of cycles or size.
    #[track_caller]
    pub fn with(
        mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        cost: impl Into<Cost>,
    ) -> Self {
        if let Err(error) = self.set(dimension, class, Formula::new(cost)) {
            panic!("the entry for `{class}`: {error}");
        }
        self
    }

    /// Sets the class's cost in that dimension to a [`Formula`], given as text.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `"30 + 6 * words"` | a formula over the class's [quantities](NodeClass::quantities) |
    /// | `"700 + .."` | what it names, and the rest of the formula that is now [in force](Self::formula_in) |
    /// | `"2 + 3 * declared / 2"` | `declared` is what the node costs without this model |
    ///
    /// # Errors
    ///
    /// If the text is no formula, names a quantity that the class does not have, or has a figure
    /// that the dimension cannot hold.
    pub fn with_formula(
        mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: &str,
    ) -> Result<Self, FormulaError> {
        let formula = self.read_formula(dimension, class, formula)?;
        self.insert(dimension, class, formula);
        Ok(self)
    }

    /// Sets the class's cost in that dimension to a formula, replacing any earlier entry. This is
    /// for figures that come from outside the program, so it never panics.
    ///
    /// # Errors
    ///
    /// If the formula names a quantity that the class does not have, or has a figure that the
    /// dimension cannot hold. The model is then as it was.
    pub fn set(
        &mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: Formula,
    ) -> Result<(), FormulaError> {
        self.insert(dimension, class, validate::checked(dimension, class, formula)?);
        Ok(())
    }

    /// A provider that gives this model's entries where they reach, and asks `provider` elsewhere.
    ///
    /// The entries' formulas take their quantities from `provider`, so pass the context here.
    #[inline]
    pub const fn over<P>(&self, provider: P) -> ModelOver<'_, P> {
        ModelOver { model: self, provider }
    }

    /// Every entry, sorted by dimension and then by class.
    pub fn entries(
        &self,
    ) -> impl ExactSizeIterator<Item = (Dimension, &'static NodeClass, &Formula)> + Clone {
        let mut all = Vec::new();
        for entries in self.built_in.iter().chain(&self.others) {
            all.extend(entries.iter().map(|(class, formula)| (entries.dimension, class, formula)));
        }
        all.sort_unstable_by_key(|&(dimension, class, _)| (dimension, class));
        all.into_iter()
    }

    /// The entry that reaches the class in that dimension, after the class that it is for: this
    /// one, or an ancestor up to the one that declares the cost.
    #[inline]
    pub fn entry_for(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<(&'static NodeClass, &Formula)> {
        let entries = match dimension.built_in() {
            Some(which) => &self.built_in[which as usize],
            None => self.others.iter().find(|entries| entries.dimension == dimension)?,
        };
        entries.reaching(class)
    }

    /// The formula in force for the class: that of the entry which reaches it, else
    /// [its own](NodeClass::formula_in).
    pub fn formula_in(&self, dimension: Dimension, class: &'static NodeClass) -> Formula {
        self.in_force(dimension, class, false).to_formula()
    }

    pub(crate) fn in_force(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
        has_dynamic_wrapper: bool,
    ) -> InForce<'_> {
        InForce::of(self.entry_for(dimension, class), dimension, class, has_dynamic_wrapper)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn rename(&mut self, name: String) {
        self.name = name;
    }

    /// The formula must have been checked against the dimension and the class.
    pub(crate) fn insert(
        &mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: Formula,
    ) {
        let entries = if let Some(which) = dimension.built_in() {
            &mut self.built_in[which as usize]
        } else {
            let found = self.others.binary_search_by_key(&dimension, |entries| entries.dimension);
            let index = found.unwrap_or_else(|index| {
                self.others.insert(index, Entries::new(dimension));
                index
            });
            &mut self.others[index]
        };
        entries.insert(class, formula);
    }
}

impl PartialEq for CostModel {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.entries().eq(other.entries())
    }
}

impl Eq for CostModel {}

impl Hash for CostModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        self.entries().for_each(|entry| entry.hash(state));
    }
}

impl fmt::Debug for CostModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CostModel");
        fields.field("name", &self.name);
        for entries in self.built_in.iter().chain(&self.others) {
            let dimension = entries.dimension;
            let shown = entries.iter().map(|(class, formula)| (class, InUnit(dimension, formula)));
            fields.field(dimension.name(), &shown.collect::<BTreeMap<_, _>>());
        }
        fields.finish()
    }
}

/// Prints flat cycles and sizes by the names of their levels.
struct InUnit<'a>(Dimension, &'a Formula);

impl fmt::Debug for InUnit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.built_in(), self.1.flat().map(Estimate::from_cost)) {
            (Some(BuiltIn::Cycles), Some(cost)) => NodeCycles(cost).fmt(f),
            (Some(BuiltIn::Size), Some(cost)) => NodeSize(cost).fmt(f),
            _ => self.1.fmt(f),
        }
    }
}
