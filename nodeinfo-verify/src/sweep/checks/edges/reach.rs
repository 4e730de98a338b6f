//! What the walk of a type reaches, as far as its class shows.

use std::collections::BTreeSet;
use std::iter;

use nodeinfo::__shared::{Accounts, Held, Treatment};
use nodeinfo::{Hierarchy, NodeClass};

pub(super) type Class = &'static NodeClass;

/// The keys of the two roles, which are passed about by their indices here.
pub(super) const ROLES: [&str; 2] = ["inputs", "successors"];

/// What is not walked, and what to do about it.
pub(super) type Fault = (String, String);

pub(super) fn accounts(class: Class) -> Option<&'static Accounts> {
    class.source().__accounts()
}

/// The classes of a type and of its arguments, at any depth.
pub(super) fn classes_in(held: &Held) -> Vec<Class> {
    let Held::Type { class, arguments, written } = *held else { return Vec::new() };
    class.into_iter().chain(arguments.iter().chain(written).flat_map(classes_in)).collect()
}

/// The type, and those that a walk of it enters for any of those roles.
pub(super) fn walked_from(class: Class, roles: &[usize]) -> BTreeSet<Class> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![class]);
    while let Some(class) = pending.pop() {
        if !found.insert(class) {
            continue;
        }
        if let Some(accounts) = accounts(class) {
            let walked = accounts.entries.iter().filter(|it| matches!(it.treatment, Treatment::Walked(walked) if roles.iter().any(|role| walked[*role])));
            pending.extend(walked.flat_map(|account| classes_in(&account.held)));
        } else {
            let hierarchy = Hierarchy::of([class]);
            let held = hierarchy.classes().chain(hierarchy.wrappers());
            pending.extend(held.flat_map(|it| iter::once(it).chain(it.held_parent())));
        }
    }
    found
}

/// Whether a walk of the type can visit anything in that role.
pub(super) fn has_edges(class: Class, role: usize) -> bool {
    walked_from(class, &[role]).into_iter().any(|class| match accounts(class) {
        Some(accounts) => accounts.has_handles[role],
        None => class.fields().any(|it| [it.input_type().is_some(), it.is_successor()][role]),
    })
}

/// The first class in the type that has edges in one of those roles.
pub(super) fn with_edges_in(held: &Held, roles: &[usize]) -> Option<Class> {
    classes_in(held).into_iter().find(|class| roles.iter().any(|role| has_edges(class, *role)))
}

/// The names in a type, without their modules and without lifetimes.
pub(super) fn names_in(ty: &str) -> Vec<&str> {
    let words = ty.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | ':' | '\''));
    let names = words.filter_map(|path| path.trim_end_matches(':').rsplit(':').next());
    names.filter(|name| !name.is_empty() && !name.starts_with('\'')).collect()
}
