//! A class that the samples have: its declared coefficients as numbers, and what a fit does with them.

use nodeinfo::{Cost, Formula, NodeClass};

use super::collector::{CollectedClass, names_declared};
use super::sample::{Price, Rate};
use super::unfitted::{FEWEST_HOLDERS, Reason};

/// What a fit does with a class's coefficients.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Fitted,
    /// They are fitted and then thrown away, so that what the class really takes is put on no other.
    SetAside,
    Fixed,
}

pub(super) struct SampledClass {
    pub(super) class: &'static NodeClass,
    /// What the provider gives. A cost that varies, and follows no formula, is `declared`.
    pub(super) formula: Formula,
    /// The same as numbers, in which an unknown cost is 0.
    pub(super) declared: Price,
    pub(super) quantities: Vec<String>,
    pub(super) is_dynamic: bool,
    /// How many samples have a node of it whose cost can be fitted.
    pub(super) holders: usize,
    /// How many of those it makes up most of.
    pub(super) benchmarks: usize,
    /// How many of them measure 0.
    pub(super) zeros: usize,
    /// Some of its nodes have no cost to scale, and count as free.
    pub(super) has_unknown_nodes: bool,
    pub(super) left_alone: Option<Reason>,
    pub(super) treatment: Treatment,
}

impl SampledClass {
    pub(super) fn new(collected: &CollectedClass) -> Self {
        let CollectedClass { class, first_cost, follows_formula, varies, .. } = *collected;
        let formula = match collected.formula.flat() {
            Some(_) if !varies => first_cost.into(),
            None if follows_formula && !names_declared(&collected.formula) => {
                collected.formula.clone()
            }
            _ => Formula::new(0).with_term("declared", 1, 1).expect("the name is a valid one"),
        };
        let terms = || formula.terms().filter(|term| term.rate().0 != 0);
        let rates =
            terms().map(|term| Rate { numerator: term.rate().0, denominator: term.rate().1 });
        Self {
            class,
            declared: Price { base: formula.base().known().unwrap_or(0), rates: rates.collect() },
            quantities: terms().map(|term| term.quantity().into()).collect(),
            is_dynamic: names_declared(&formula),
            holders: 0,
            benchmarks: 0,
            zeros: 0,
            has_unknown_nodes: false,
            left_alone: (!varies && first_cost == Cost::IGNORED).then_some(Reason::Ignored),
            treatment: Treatment::Fitted,
            formula: formula.clone(),
        }
    }

    /// Decides what to do with the class, once its samples are counted.
    pub(super) fn settle(&mut self, may_be_rare: bool, has_unit: bool) {
        self.left_alone = self.left_alone.or(match self.holders {
            0 => Some(Reason::NeverKnown),
            _ if may_be_rare || self.is_free() => None,
            holders => (holders < FEWEST_HOLDERS).then_some(Reason::FewSamples(holders)),
        });
        self.treatment = match self.left_alone {
            None if self.is_free() => Treatment::Fixed,
            None => Treatment::Fitted,
            Some(Reason::Ignored) => Treatment::SetAside,
            // With a unit its coefficients are only a guess, which must not bear on the others.
            Some(Reason::FewSamples(_)) if has_unit => Treatment::SetAside,
            Some(_) => Treatment::Fixed,
        };
    }

    /// Whether all its samples measure 0.
    pub(super) fn is_free(&self) -> bool {
        self.left_alone.is_none() && self.zeros > 0 && self.zeros == self.holders
    }

    /// The price that it has unless a fit gives another.
    pub(super) fn start(&self) -> Price {
        if !self.is_free() {
            return self.declared.clone();
        }
        Price { base: 0, rates: vec![Rate::ZERO; self.quantities.len()] }
    }

    /// Whether that price needs an entry in the model.
    pub(super) fn is_changed_by(&self, price: &Price) -> bool {
        self.declared != *price || self.is_free() && self.formula.base().known().is_none()
    }
}
