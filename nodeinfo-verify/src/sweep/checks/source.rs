//! Rules for ways of writing a type that let a cost, or a later change, pass unseen.

use std::collections::BTreeSet;

use nodeinfo::__shared::{ClassInternals, Hierarchy, Source};
use nodeinfo::{Dimension, NodeClass};

use super::Scope;
use super::costs::{it, rationale_key};
use crate::sweep::report::Diagnostic;
use crate::sweep::rule::Rule;
use crate::target::priced_dimensions;
use crate::text::attribute;

pub(super) fn catch_alls(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    for class in scope.classes.iter().copied().filter(|class| Source::of(class).is_catch_all()) {
        let is_explained = |dimension: Dimension| !class.rationale_in(dimension).trim().is_empty();
        let known = priced_dimensions(class)
            .find(|dimension| class.formula_in(*dimension).base().known().is_some());
        let Some(dimension) = known else { continue };
        if !priced_dimensions(class).chain(class.dimensions()).any(is_explained) {
            let formula = class.formula_in(dimension);
            let headline = format!(
                "`{class}` matches anything, so it prices every future case at {dimension} {formula}"
            );
            let addition = attribute(class, &rationale_key(dimension));
            let help = format!(
                "make its costs `UNKNOWN`, or add `{addition}` to {} to say why they are right",
                it(class)
            );
            diagnostics.push(
                Diagnostic::of(Rule::CatchAll, class, headline).dimension(dimension).help(help),
            );
        }
    }
}

/// The macro reports a field that spells its own type. One that reaches it through other types can
/// only be found here.
pub(super) fn unmarked_regions(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let needs_costs = |class: &&NodeClass| scope.hierarchy.dimensions(class).next().is_some();
    for class in scope.classes_and_wrappers() {
        let fields = Source::of(class).entered_fields().into_iter();
        let mut bodies: Vec<_> = fields
            .filter(|field| {
                !field.is_region && field.class.is_some_and(|held| reaches(held, class))
            })
            .map(|field| field.name)
            .collect();
        bodies.dedup();
        for name in bodies.into_iter().filter(|_| needs_costs(&class)) {
            let headline = format!(
                "the field `{name}` leads to another `{class}`, which a sum of costs would leave out"
            );
            let help = "mark it `#[node_info(region)]` to count the nodes in it, or `skip`";
            diagnostics.push(Diagnostic::of(Rule::UnmarkedRegion, class, headline).help(help));
        }
    }
}

/// Whether a value of the first type may be or hold one of the second.
fn reaches(start: &'static NodeClass, goal: &NodeClass) -> bool {
    let (mut pending, mut seen) = (vec![start], BTreeSet::new());
    while let Some(class) = pending.pop() {
        if seen.insert(class) {
            let held = Hierarchy::of([class]);
            let fields = Source::of(class).entered_fields();
            pending.extend(held.classes().chain(held.wrappers()).chain(class.held_parent()));
            pending.extend(fields.iter().filter_map(|field| field.class));
        }
    }
    seen.contains(goal)
}
