//! Rules for ways of writing a type that let a cost, or a later change, pass unseen.

use std::collections::{BTreeSet, HashMap};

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

/// The macro reports a field that spells its own type. One that leads to a body through other types
/// can only be found here.
pub(super) fn unmarked_regions(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let mut reachable = HashMap::new();
    for class in scope.classes_and_wrappers() {
        let mut reported = BTreeSet::new();
        for field in Source::of(class).entered_fields().iter().filter(|field| !field.is_region) {
            let Some(held) = field.class else { continue };
            let (classes, has_region) = reachable.entry(held).or_insert_with(|| reach(held));
            let body = match (classes.contains(class), has_region) {
                (true, _) => format!("another `{class}`"),
                (false, true) => "a region".into(),
                (false, false) => continue,
            };
            if scope.hierarchy.dimensions(class).next().is_some() && reported.insert(field.name) {
                let name = field.name;
                let headline = format!(
                    "the field `{name}` leads to {body}, which a sum of costs would leave out"
                );
                let help = "mark it `region` to count the nodes in it, `transparent` if it is the node itself, or `skip`";
                diagnostics.push(Diagnostic::of(Rule::UnmarkedRegion, class, headline).help(help));
            }
        }
    }
}

/// The types that a value of that one may be or hold, and whether one of them has a region.
fn reach(start: &'static NodeClass) -> (BTreeSet<&'static NodeClass>, bool) {
    let (mut pending, mut seen, mut has_region) = (vec![start], BTreeSet::new(), false);
    while let Some(class) = pending.pop() {
        if seen.insert(class) {
            let (held, fields) = (Hierarchy::of([class]), Source::of(class).entered_fields());
            has_region |= fields.iter().any(|field| field.is_region);
            pending.extend(held.classes().chain(held.wrappers()).chain(class.held_parent()));
            pending.extend(fields.iter().filter_map(|field| field.class));
        }
    }
    (seen, has_region)
}
