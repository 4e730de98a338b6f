//! The rule for edges that go unvisited, though `data` promises that none does.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use nodeinfo::__shared::{Account, Accounts, Held, Treatment};
use nodeinfo::{Hierarchy, NodeClass, registry};

use super::Scope;
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;

type Class = &'static NodeClass;

const ROLES: [&str; 2] = ["inputs", "successors"];

/// What is not walked, and what to do about it.
type Fault = (String, String);

pub(super) fn hidden_edges(scope: &Scope, problems: &mut Vec<Problem>) {
    let swept: BTreeSet<Class> =
        scope.classes_and_wrappers().filter(|it| accounts(it).is_some()).collect();
    let with_edges = OnceCell::new();
    for &class in &swept {
        let mut faults = BTreeSet::new();
        let handles = accounts(class).map_or([""; 2], |accounts| accounts.handles);
        let kinds = accounts(class).map_or(&[][..], |accounts| accounts.kinds);
        let with_successors = walked_from(class, &[1]);
        for inner in walked_from(class, &[0, 1]) {
            // A part has no sweep of its own, so its holders answer for it.
            if let Some(accounts) =
                accounts(inner).filter(|_| inner == class || !swept.contains(inner))
            {
                faults.extend(accounts.entries.iter().filter_map(|it| fault_in(inner, it)));
            }
            faults.extend(kind_in_data(inner, kinds));
            if inner != class {
                faults.extend(edge_as_other_handle(inner, handles, &with_successors));
                faults.extend(passed_over(
                    inner,
                    handles,
                    with_edges.get_or_init(types_with_edges),
                ));
            }
        }
        problems.extend(faults.into_iter().map(|(what, help)| {
            let headline = format!("`{class}` has edges that are never visited: {what}");
            Problem::of(Rule::HiddenEdges, class, headline).help(help).or_allow()
        }));
    }
}

fn accounts(class: Class) -> Option<&'static Accounts> {
    class.source().__accounts()
}

/// The classes of a type and of its arguments, at any depth.
fn classes_in(held: &Held) -> Vec<Class> {
    let Held::Type { class, arguments, written } = *held else { return Vec::new() };
    class.into_iter().chain(arguments.iter().chain(written).flat_map(classes_in)).collect()
}

/// The type, and those that a walk of it enters for any of those roles.
fn walked_from(class: Class, roles: &[usize]) -> BTreeSet<Class> {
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
fn has_edges(class: Class, role: usize) -> bool {
    walked_from(class, &[role]).into_iter().any(|class| match accounts(class) {
        Some(accounts) => accounts.has_handles[role],
        None => class.fields().any(|it| [it.input_type().is_some(), it.is_successor()][role]),
    })
}

/// The first class in the type that has edges in one of those roles.
fn with_edges_in(held: &Held, roles: &[usize]) -> Option<Class> {
    classes_in(held).into_iter().find(|class| roles.iter().any(|role| has_edges(class, *role)))
}

fn fault_in(owner: Class, Account { field, ty, held, treatment }: &Account) -> Option<Fault> {
    let place = format!("the field `{field}` of `{owner}`");
    let hidden_by_mark = |role: usize| {
        let (other, mark) = (ROLES[role], ["successor", "input"][role]);
        let help = "remove the mark, or mark the field both `input` and `successor`";
        (format!("`{mark}` on {place} hides the {other} in `{ty}`"), help.into())
    };
    // With no `successors`, a mark is the only way to hold a node that has some.
    let has_successors = accounts(owner).is_some_and(|it| !it.handles[1].is_empty());
    let with_edges = || with_edges_in(held, &[0, 1]);
    match *treatment {
        Treatment::Walked(roles) => (0..2)
            .filter(|role| *role == 0 || has_successors)
            .find(|role| !roles[*role] && with_edges_in(held, &[*role]).is_some())
            .map(hidden_by_mark)
            .or_else(|| argument_taken_for_data(held).map(|part| {
                let what = format!("`{part}` takes an argument for data, which in `{ty}` has edges");
                (what, format!("remove that parameter from the `data` or `handles` of `{part}`"))
            })),
        Treatment::HiddenInputs => Some(hidden_by_mark(0)),
        Treatment::Listed => with_edges().map(|part| {
            let what = format!("the `data` of `{owner}` lists `{ty}`, and `{part}` has edges");
            (what, "remove it from the list, or mark its fields `skip`".into())
        }),
        Treatment::Container => with_edges().map(|part| {
            let what = format!("`{ty}` in {place} is taken for a container of data, and `{part}` has edges");
            (what, "give it a field of its own with no `each`, under a name that is not a standard container's".into())
        }),
        Treatment::Plain { is_standard } => (!is_standard).then(|| {
            let what = format!("`{ty}` in {place} is taken for the standard type of that name, and is another");
            (what, "list it in `data` if it holds no edges, and otherwise import it under another name".into())
        }),
    }
}

/// A generic type in `held` that lists a parameter in `data`, where the argument has edges.
fn argument_taken_for_data(held: &Held) -> Option<Class> {
    fn has_handle(held: &Held) -> bool {
        matches!(held, Held::Handle)
            || matches!(held, Held::Type { written, .. } if written.iter().any(has_handle))
    }

    fn parameters_in(held: &Held) -> Vec<usize> {
        match *held {
            Held::Parameter(index) => vec![index],
            Held::Type { written, .. } => written.iter().flat_map(parameters_in).collect(),
            _ => Vec::new(),
        }
    }

    let Held::Type { class, written, .. } = *held else { return None };
    let listed = class.and_then(accounts).into_iter().flat_map(|it| it.entries);
    let parameters = listed
        .filter(|it| it.treatment == Treatment::Listed)
        .flat_map(|it| parameters_in(&it.held));
    let mut arguments = parameters.filter_map(|index| written.get(index));
    let has_edges = arguments.any(|it| has_handle(it) || with_edges_in(it, &[0, 1]).is_some());
    class.filter(|_| has_edges).or_else(|| written.iter().find_map(argument_taken_for_data))
}

/// A type in the owner's `data` that has no edges, and yet holds one of those kinds of handle.
fn kind_in_data(owner: Class, kinds: &[&str]) -> Option<Fault> {
    let listed = accounts(owner)?.entries.iter().filter(|it| it.treatment == Treatment::Listed);
    listed.filter(|it| with_edges_in(&it.held, &[0, 1]).is_none()).find_map(
        |Account { ty, held, .. }| {
            let inside = classes_in(held).into_iter().flat_map(|class| walked_from(class, &[0, 1]));
            let mut held_kinds = inside.filter_map(accounts).flat_map(|it| it.held_kinds);
            let kind =
                held_kinds.find(|held| kinds.iter().any(|it| names_in(it) == names_in(held)))?;
            let what =
                format!("the `data` of `{owner}` lists `{ty}`, which holds handles of `{kind}`");
            Some((what, "remove it from the list, or mark its fields `skip`".into()))
        },
    )
}

/// A held node that lists its holder's edge in `handles`, and so gives it no role. In a part that
/// is how one says so.
fn edge_as_other_handle(
    class: Class,
    handles: [&str; 2],
    with_successors: &BTreeSet<Class>,
) -> Option<Fault> {
    let own = accounts(class).filter(|_| !class.source().__is_part())?;
    let is_lost = |role: &usize| {
        let is_handle = |it: &Account| {
            matches!(it.treatment, Treatment::Walked(_))
                && names_in(it.ty) == names_in(handles[*role])
        };
        own.handles[*role].is_empty()
            && (*role == 0 || with_successors.contains(class))
            && own.entries.iter().any(is_handle)
    };
    let role = (0..2).filter(|role| !handles[*role].is_empty()).find(is_lost)?;
    let (key, handle) = (ROLES[role], handles[role]);
    Some((
        format!("`{class}` lists `{handle}` in `handles`, and does not walk it for `{key}`"),
        format!("give `{class}` `{key} = {handle}`"),
    ))
}

/// The registered parts and nodes that have edges, by name, with the roles that they have them in.
fn types_with_edges() -> BTreeMap<&'static str, [bool; 2]> {
    let roles = |class: Class| (class.name(), [0, 1].map(|role| has_edges(class, role)));
    registry::__types().map(roles).filter(|(_, roles)| roles.contains(&true)).collect()
}

/// The fields of a held type that its walk passes over, though they hold its holder's edges.
fn passed_over(
    class: Class,
    handles: [&str; 2],
    with_edges: &BTreeMap<&str, [bool; 2]>,
) -> Option<Fault> {
    class.source().__passed_over().find_map(|ty| {
        let names = names_in(ty);
        let holds = |role: &usize| {
            let handle = names_in(handles[*role]);
            // What `data` lists is judged by rustc, and not by its name.
            let is_part = |name| with_edges.get(name).is_some_and(|roles| roles[*role]);
            !handle.is_empty()
                && (names.windows(handle.len()).any(|window| window == handle)
                    || accounts(class).is_none() && names.iter().any(is_part))
        };
        let role = (0..2).find(holds)?;
        let (key, handle) = (ROLES[role], handles[role]);
        Some((
            format!("`{class}` has a field of type `{ty}`, and does not walk it for `{key}`"),
            format!("give `{class}` `{key} = {handle}` and `data = [..]`, and mark a field `skip` if it is no edge"),
        ))
    })
}

/// The names in a type, without their modules and without lifetimes.
fn names_in(ty: &str) -> Vec<&str> {
    let words = ty.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | ':' | '\''));
    let names = words.filter_map(|path| path.trim_end_matches(':').rsplit(':').next());
    names.filter(|name| !name.is_empty() && !name.starts_with('\'')).collect()
}
