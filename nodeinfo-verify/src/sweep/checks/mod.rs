//! The built-in rules, each a search for its diagnostics.

pub(super) mod costs;
mod coverage;
mod models;
mod quantities;
mod source;

use nodeinfo::__shared::Hierarchy;
use nodeinfo::{CostModel, NodeClass};

use super::report::Diagnostic;
use crate::target::crate_of;

/// What a sweep looks at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    /// Sorted.
    pub(super) classes: Vec<&'static NodeClass>,
    /// What those classes, and the wrappers beside them, hold.
    pub(super) hierarchy: Hierarchy,
    /// The crates that were named, if any.
    pub(super) crates: Vec<String>,
    /// The crate that named them.
    pub(super) own_crate: String,
    pub(super) models: Vec<CostModel>,
}

const CHECKS: &[fn(&Scope, &mut Vec<Diagnostic>)] = &[
    coverage::no_classes,
    coverage::unswept_classes,
    coverage::partly_linked_crates,
    costs::inheritance,
    costs::held_abstract_classes,
    costs::rationales,
    costs::conflicting_signs,
    models::unused_entries,
    models::unpriced,
    models::dropped_quantities_of_closed_models,
    models::shared_classes,
    source::catch_alls,
    source::unmarked_regions,
    quantities::left_out,
    quantities::never_charged,
];

impl Scope {
    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for check in CHECKS {
            check(self, &mut diagnostics);
        }
        diagnostics
    }

    fn has(&self, class: &NodeClass) -> bool {
        self.classes.binary_search(&class).is_ok()
    }

    fn concrete(&self) -> impl Iterator<Item = &'static NodeClass> {
        self.classes.iter().copied().filter(|class| !class.is_abstract())
    }

    /// The classes, and the types of their crates that only wrap others.
    fn classes_and_wrappers(&self) -> impl Iterator<Item = &'static NodeClass> {
        let wraps = |class: &&NodeClass| {
            class.holds_nodes() && class.variants().len() == 0 && !self.has(class)
        };
        let is_ours = |class: &&NodeClass| {
            self.crates.is_empty() || self.crates.iter().any(|name| name == crate_of(class))
        };
        let wrappers = self.hierarchy.classes().filter(wraps).chain(self.hierarchy.wrappers());
        self.classes.iter().copied().chain(wrappers.filter(is_ours))
    }
}

/// The words that name the model in a finding under one.
fn on_target(model: Option<&CostModel>) -> String {
    model.map_or(String::new(), |model| format!(" on `{}`", model.name()))
}
