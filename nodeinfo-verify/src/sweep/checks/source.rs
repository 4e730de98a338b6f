//! Rules for ways of writing a type that let a later change pass unseen.

use nodeinfo::Dimension;

use super::Scope;
use super::costs::{it, rationale_key};
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;
use crate::target::priced_dimensions;
use crate::text::attribute;

pub(super) fn catch_alls(scope: &Scope, problems: &mut Vec<Problem>) {
    for class in scope.classes.iter().copied().filter(|class| class.source().is_catch_all()) {
        let is_explained = |dimension: Dimension| !class.rationale_in(dimension).trim().is_empty();
        let known =
            priced_dimensions(class).find(|it| class.formula_in(*it).base().known().is_some());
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
            problems
                .push(Problem::of(Rule::CatchAll, class, headline).dimension(dimension).help(help));
        }
    }
}
