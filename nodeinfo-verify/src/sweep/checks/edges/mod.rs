//! The rule for edges that go unvisited, though `data` promises that none does.

mod held;
mod reach;
mod trusted;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use self::held::{edge_as_other_handle, passed_over, types_by_name};
use self::reach::{Class, accounts, walked_from};
use self::trusted::{fault_in, kind_in_data};
use super::Scope;
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;

pub(super) fn hidden_edges(scope: &Scope, problems: &mut Vec<Problem>) {
    let swept: BTreeSet<Class> =
        scope.classes_and_wrappers().filter(|it| accounts(it).is_some()).collect();
    let registered = OnceCell::new();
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
                // Under an `input` mark, blocks are meant to be no successors.
                let wanted =
                    [handles[0], if with_successors.contains(inner) { handles[1] } else { "" }];
                faults.extend(edge_as_other_handle(inner, wanted));
                faults.extend(passed_over(inner, wanted, registered.get_or_init(types_by_name)));
            }
        }
        problems.extend(faults.into_iter().map(|(what, help)| {
            let headline = format!("`{class}` has edges that are never visited: {what}");
            Problem::of(Rule::HiddenEdges, class, headline).help(help).or_allow()
        }));
    }
}
