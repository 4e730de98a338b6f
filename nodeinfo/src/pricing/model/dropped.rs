//! The quantities that an entry would silently make free.

use alloc::format;
use alloc::vec::Vec;

use crate::cost::count::DECLARED;
use crate::cost::formula::Formula;
use crate::cost::formula_error::{FormulaError, refuse};
use crate::cost::term::Term;

/// Refuses `new` if it drops any [`quantities`] of `old`.
pub(crate) fn check(own: &Formula, old: &Formula, new: &Formula) -> Result<(), FormulaError> {
    let dropped = quantities(own, old, new);
    if dropped.is_empty() {
        return Ok(());
    }
    let (what, rest) = match &dropped[..] {
        [DECLARED] => ("its dynamic cost".into(), "declared"),
        _ => (format!("`{}`", dropped.join("` and `")), ".."),
    };
    refuse(format!(
        "this replaces `{old}` and would make {what} free; write `+ {rest}` to keep the rest, or `+ 0 * {}` to drop it",
        dropped.join(" + 0 * "),
    ))
}

/// The quantities that `old` charges for, and `new` does not name even with a rate of 0. `own` is
/// what `declared` stands for.
///
/// `unknown`, `ignored` and `unset` drop none: they say outright that they replace everything.
pub fn quantities<'a>(own: &'a Formula, old: &'a Formula, new: &'a Formula) -> Vec<&'a str> {
    let is_named = |old: Term<'_>| new.terms().any(|term| term.quantity == old.quantity);
    if new.base().number().is_none() || old.charged_terms().all(is_named) {
        return Vec::new();
    }
    let stands_for = |term: Term<'a>| {
        let of_own = own.charged_terms().filter(move |_| term.is_declared());
        of_own.chain((!term.is_declared()).then_some(term)).map(Term::quantity)
    };
    let charged = old.charged_terms().flat_map(stands_for);
    let named = || new.terms().flat_map(stands_for);
    let mut dropped = Vec::new();
    for quantity in charged {
        if !named().any(|other| other == quantity) && !dropped.contains(&quantity) {
            dropped.push(quantity);
        }
    }
    dropped
}
