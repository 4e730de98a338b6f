//! The one rule for which formula prices a class.

use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::substitution::NoWholeFormula;
use crate::node::NodeInfo;

/// A model's entry, after the class that it is for.
pub type Entry<'a> = (&'static NodeClass, &'a Formula);

/// What prices some nodes of one class: a model's entry, else a dynamic cost of theirs or of a
/// wrapper around them, else their class's formula.
#[derive(Clone, Copy, Debug)]
pub enum InForce<'a> {
    /// The entry that reaches the class. A closed model that has none gives `UNKNOWN` as one.
    Entry(Entry<'a>),
    /// An expression, which no formula can stand for.
    Dynamic,
    /// What the attributes declare for that class, in that dimension.
    Attribute(&'static NodeClass, Dimension),
}

impl<'a> InForce<'a> {
    /// `has_dynamic_wrapper` says that a wrapper around the nodes has a dynamic cost.
    #[inline]
    pub fn of(
        entry: Option<Entry<'a>>,
        dimension: Dimension,
        class: &'static NodeClass,
        has_dynamic_wrapper: bool,
    ) -> Self {
        match entry {
            Some(entry) => Self::Entry(entry),
            None if has_dynamic_wrapper || class.is_dynamic_in(dimension) => Self::Dynamic,
            None => Self::Attribute(class, dimension),
        }
    }

    /// For that node, where `entry` gives the entry that reaches a class.
    pub(crate) fn for_node<N: NodeInfo + ?Sized>(
        entry: impl FnOnce(&'static NodeClass) -> Option<Entry<'a>>,
        dimension: Dimension,
        node: &N,
    ) -> Self {
        let summary = node.__summary();
        let is_dynamic = dimension.built_in().is_some_and(|which| summary.is_dynamic(which));
        Self::of(entry(summary.class), dimension, summary.class, is_dynamic)
    }

    /// The base of the formula.
    pub fn base(self) -> Cost {
        match self {
            Self::Entry((_, formula)) => formula.base(),
            Self::Dynamic => Cost::new(0),
            Self::Attribute(class, dimension) => class.formula(dimension).base,
        }
    }

    /// The formula, which for a dynamic cost is `declared`.
    pub fn to_formula(self) -> Formula {
        match self {
            Self::Entry((_, formula)) => formula.clone(),
            Self::Dynamic => Formula::declared(),
            Self::Attribute(class, dimension) => class.formula_in(dimension),
        }
    }

    /// The formula with `declared` worked out, where `without_model` prices the same nodes.
    ///
    /// # Errors
    ///
    /// If no one formula gives their costs.
    pub fn to_whole_formula(self, without_model: Self) -> Result<Formula, NoWholeFormula> {
        match self {
            Self::Dynamic => Err(NoWholeFormula::Dynamic),
            Self::Entry((_, formula)) if formula.scales_declared() => {
                formula.substitute(&without_model.to_whole_formula(without_model)?)
            }
            _ if self.base() == Cost::UNSET => Err(NoWholeFormula::NoCost),
            _ => Ok(self.to_formula()),
        }
    }
}
