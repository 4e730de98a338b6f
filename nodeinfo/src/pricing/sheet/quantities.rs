//! The quantities that an entry would silently make free.

use alloc::vec::Vec;

use crate::cost::formula::Formula;
use crate::cost::term::Term;

/// The quantities that `old` charges for, and `new` does not name even with a rate of 0. `own` is
/// what `declared` stands for.
///
/// `unknown`, `ignored` and `unset` drop none: they say outright that they replace everything.
pub(super) fn dropped<'a>(own: &'a Formula, old: &'a Formula, new: &'a Formula) -> Vec<&'a str> {
    if new.base().number().is_none() {
        return Vec::new();
    }
    let stands_for = |term: Term<'a>| -> Vec<&'a str> {
        if term.is_declared() {
            own.live_terms().map(Term::quantity).collect()
        } else {
            [term.quantity()].into()
        }
    };
    let charged = old.live_terms().flat_map(stands_for);
    let named = || new.terms().flat_map(stands_for);
    let mut dropped = Vec::new();
    for quantity in charged {
        if !named().any(|other| other == quantity) && !dropped.contains(&quantity) {
            dropped.push(quantity);
        }
    }
    dropped
}
