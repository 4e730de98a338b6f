//! Held types that lack a key of their holder's, and so keep its edges from it.

use std::collections::{BTreeMap, BTreeSet};

use nodeinfo::__shared::{Account, Treatment};
use nodeinfo::registry;

use super::reach::{Class, Fault, ROLES, accounts, has_edges, names_in};

/// A held node that lists its holder's edge in `handles`, and so gives it no role. In a part that
/// is how one says so.
pub(super) fn edge_as_other_handle(class: Class, handles: [&str; 2]) -> Option<Fault> {
    let own = accounts(class).filter(|_| !class.source().__is_part())?;
    let is_lost = |role: &usize| {
        let is_handle = |it: &Account| {
            matches!(it.treatment, Treatment::Walked(_))
                && names_in(it.ty) == names_in(handles[*role])
        };
        own.handles[*role].is_empty() && own.entries.iter().any(is_handle)
    };
    let role = (0..2).filter(|role| !handles[*role].is_empty()).find(is_lost)?;
    let (key, handle) = (ROLES[role], handles[role]);
    Some((
        format!("`{class}` lists `{handle}` in `handles`, and does not walk it for `{key}`"),
        format!("give `{class}` `{key} = {handle}`"),
    ))
}

/// The fields of a held type that its walk passes over, though they hold its holder's edges.
pub(super) fn passed_over(
    class: Class,
    handles: [&str; 2],
    types: &BTreeMap<&str, Vec<Class>>,
) -> Option<Fault> {
    class.source().__passed_over().find_map(|ty| {
        let mut wanted = handles.into_iter().enumerate().filter(|it| !names_in(it.1).is_empty());
        let (role, _) = wanted.find(|wanted| hides(class, ty, *wanted, types))?;
        let (key, handle) = (ROLES[role], handles[role]);
        Some((
            format!("`{class}` has a field of type `{ty}`, and does not walk it for `{key}`"),
            format!("give `{class}` `{key} = {handle}` and `data = [..]`, and mark a field `skip` if it is no edge"),
        ))
    })
}

/// Whether the type, which `owner` passes over, names the handle, or a part or a node that holds it.
fn hides(
    owner: Class,
    ty: &'static str,
    (role, handle): (usize, &str),
    types: &BTreeMap<&str, Vec<Class>>,
) -> bool {
    let handle = names_in(handle);
    let (mut pending, mut seen) = (vec![(owner, ty)], BTreeSet::new());
    while let Some((owner, ty)) = pending.pop() {
        let names = names_in(ty);
        if names.windows(handle.len()).any(|window| window == handle) {
            return true;
        }
        // What `data` lists is judged by rustc, and not by its name.
        let named = names.iter().filter_map(|name| types.get(name)).flatten();
        for &class in named.filter(|it| accounts(owner).is_none() && seen.insert(**it)) {
            if has_edges(class, role) {
                return true;
            }
            let forgotten = class.source().__passed_over().filter(|_| accounts(class).is_none());
            pending.extend(forgotten.map(|ty| (class, ty)));
        }
    }
    false
}

/// The registered parts and nodes, by name.
pub(super) fn types_by_name() -> BTreeMap<&'static str, Vec<Class>> {
    let mut types = BTreeMap::<_, Vec<Class>>::new();
    registry::__types().for_each(|class| types.entry(class.name()).or_default().push(class));
    types
}
