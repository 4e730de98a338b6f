//! The rule for a context that does not reach a class which names it.

use std::collections::{BTreeMap, HashMap};
use std::iter;

use nodeinfo::NodeClass;

use super::Scope;
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;

type Class = &'static NodeClass;

pub(super) fn lost_contexts(scope: &Scope, problems: &mut Vec<Problem>) {
    let mut held = HashMap::<Class, Vec<Class>>::new();
    for class in scope.hierarchy.classes().chain(scope.hierarchy.wrappers()) {
        scope
            .hierarchy
            .holders(class)
            .for_each(|holder| held.entry(holder).or_default().push(class));
    }
    // The layers inside a value of that class: what it holds, and their parents.
    let inside = |class: Class| -> Vec<Class> {
        let parents = |class: Class| iter::successors(class.held_parent(), |it| it.held_parent());
        let held = held.get(class).into_iter().flatten();
        held.flat_map(|&it| iter::once(it).chain(parents(it))).chain(parents(class)).collect()
    };
    let mut lost = BTreeMap::new();
    for outer in scope.classes_and_wrappers() {
        let Some(context) = outer.source().context() else { continue };
        let (inners, middles): (Vec<Class>, Vec<Class>) =
            inside(outer).into_iter().partition(|it| it.source().context() == Some(context));
        // The stand-in of a variant has no attribute to mend. Its enum is among these too.
        for middle in middles
            .into_iter()
            .filter(|it| !inners.is_empty() && (!it.is_wrapper() || it.holds_nodes()))
        {
            if let Some(inner) = inside(middle).into_iter().find(|it| inners.contains(it)) {
                lost.entry((middle, context)).or_insert((outer, inner));
            }
        }
    }
    for ((middle, context), (outer, inner)) in lost {
        let headline = format!(
            "`{middle}` does not pass the context `{context}` on from `{outer}` to `{inner}`"
        );
        let owner = middle.name().split("::").next().unwrap_or_default();
        problems.push(
            Problem::of(Rule::LostContext, middle, headline)
                .note(format!("inside `{outer}`, the closures of `{inner}` are never called"))
                .help(format!("add `#[node_info(context = {context})]` to `{owner}`")),
        );
    }
}
