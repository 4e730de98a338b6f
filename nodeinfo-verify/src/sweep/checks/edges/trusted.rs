//! What a type's own lists and marks pass over, which the macro had to take on trust.

use nodeinfo::__shared::{Account, Held, Treatment};

use super::reach::{
    Class, Fault, ROLES, accounts, classes_in, names_in, walked_from, with_edges_in,
};

pub(super) fn fault_in(
    owner: Class,
    Account { field, ty, held, treatment }: &Account,
) -> Option<Fault> {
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
                (what, match accounts(part) {
                    Some(_) => format!("remove that parameter from the `data` or `handles` of `{part}`"),
                    None => format!("give `{part}` `inputs` or `successors`, and `data = [..]`"),
                })
            })),
        Treatment::HiddenInputs => Some(hidden_by_mark(0)),
        Treatment::Listed => with_edges().map(|part| {
            let what = format!("the `data` of `{owner}` lists `{ty}`, and `{part}` has edges");
            (what, "remove it from the list, or mark its fields `skip`".into())
        }),
        // Where `data` lists the part too, that is the one mistake.
        Treatment::Container => with_edges().filter(|part| !is_listed(owner, part)).map(|part| {
            let what = format!("`{ty}` in {place} is taken for a container of data, and `{part}` has edges");
            (what, "give it a field of its own with no `each`, under a name that is not a standard container's".into())
        }),
        Treatment::Plain { is_standard } => (!is_standard).then(|| {
            let what = format!("`{ty}` in {place} is taken for the standard type of that name, and is another");
            (what, "list it in `data` if it holds no edges, and otherwise import it under another name".into())
        }),
    }
}

/// The types that the class passes over because it lists them.
fn listed(owner: Class) -> impl Iterator<Item = &'static Account> {
    let entries = accounts(owner).into_iter().flat_map(|it| it.entries);
    entries.filter(|it| it.treatment == Treatment::Listed)
}

fn is_listed(owner: Class, part: Class) -> bool {
    listed(owner).any(|it| classes_in(&it.held).contains(&part))
}

/// A generic type in `held` that passes over a parameter, where the argument has edges.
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
    let parameters = class
        .into_iter()
        .flat_map(listed)
        .flat_map(|it| parameters_in(&it.held))
        .chain(class.iter().flat_map(|it| it.source().__parameters_passed_over()).copied());
    let mut arguments = parameters.filter_map(|index| written.get(index));
    let has_edges = arguments.any(|it| has_handle(it) || with_edges_in(it, &[0, 1]).is_some());
    class.filter(|_| has_edges).or_else(|| written.iter().find_map(argument_taken_for_data))
}

/// A type in the owner's `data` that has no edges, and yet holds one of those kinds of handle.
pub(super) fn kind_in_data(owner: Class, kinds: &[&str]) -> Option<Fault> {
    listed(owner).filter(|it| with_edges_in(&it.held, &[0, 1]).is_none()).find_map(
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
