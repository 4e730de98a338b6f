//! Whether a formula makes sense as an entry for its class and dimension.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::CostModel;
use crate::class::NodeClass;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, FormulaError, refuse};
use crate::cost::notation::Written;
use crate::cost::term::{DECLARED, Term};
use crate::cost::units::Clamped;
use crate::text::suggest;

/// What the text says, if it can be meant for that dimension.
pub(crate) fn read(dimension: Dimension, text: &str) -> Result<Written, FormulaError> {
    let written = Written::read(text)?;
    if let Some(other) = written.level_of.filter(|which| which.dimension() != dimension) {
        let (level, other) = (text.trim(), other.dimension());
        return refuse(format!(
            "`{level}` is a level of {other}, not of {dimension}; write a number"
        ));
    }
    Ok(written)
}

impl CostModel {
    /// The formula that is written, with `..` standing for the rest of `kept`.
    pub(crate) fn complete(
        &self,
        dimension: Dimension,
        written: Written,
        kept: &Formula,
    ) -> Result<Formula, FormulaError> {
        if written.keeps_rest && self.is_closed(dimension) && kept.base().number().is_none() {
            return refuse(format!(
                "`..` has nothing to keep, since the closed model's {dimension} is {kept} here; \
                 write the whole formula"
            ));
        }
        written.over(kept)
    }

    /// The formula, if it suits the class and the dimension. Its names are then the class's own,
    /// which cost nothing to copy.
    pub(crate) fn checked(
        &self,
        dimension: Dimension,
        class: &NodeClass,
        mut formula: Formula,
    ) -> Result<Formula, FormulaError> {
        let is_closed = self.is_closed(dimension);
        if is_closed && class.is_abstract() {
            return refuse(format!(
                "`{class}` is abstract, and in a closed model an entry prices only its own class; \
                 give one to each concrete class"
            ));
        }
        if is_closed && formula.scales_declared() {
            return refuse(
                "a closed model takes nothing from the attributes, so it has no `declared`; \
                 write the whole formula",
            );
        }
        for name in formula.quantities_mut() {
            *name = quantity(class, name)?.into();
        }
        fits(dimension, &formula)?;
        Ok(formula)
    }
}

fn quantity(class: &NodeClass, name: &str) -> Result<&'static str, FormulaError> {
    if let Some(known) = class.quantities().chain([DECLARED]).find(|known| *known == name) {
        return Ok(known);
    }
    let known: BTreeSet<&str> = class.quantities().collect();
    let advice = match suggest::nearest(name, known.iter().copied().chain([DECLARED])) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "it has none, so mark a field `#[node_info(quantity)]`".into(),
        None => format!("it has `{}`", Vec::from_iter(known).join("`, `")),
    };
    Err(FormulaError(format!("`{class}` has no quantity `{name}`; {advice}")))
}

/// Whether the dimension can hold the formula's numbers.
fn fits(dimension: Dimension, formula: &Formula) -> Result<(), FormulaError> {
    let base = formula.base().known().unwrap_or(0);
    let is_negative = base < 0 || formula.terms().any(|term| term.rate().0 < 0);
    if is_negative && !dimension.is_signed() {
        return Err(FormulaError(format!(
            "`{formula}` has a negative number, and {dimension} is not a signed dimension"
        )));
    }
    if dimension.built_in().is_some() && base > Clamped::MAX.into() {
        let most = Clamped::MAX;
        return Err(FormulaError(format!(
            "{base} is too large: {dimension} may be at most {most}"
        )));
    }
    Ok(())
}

/// Refuses `new` if it drops any [`quantities`] of `old`.
pub(crate) fn check_dropped(
    own: &Formula,
    old: &Formula,
    new: &Formula,
) -> Result<(), FormulaError> {
    let dropped = dropped_quantities(own, old, new);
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
pub fn dropped_quantities<'a>(
    own: &'a Formula,
    old: &'a Formula,
    new: &'a Formula,
) -> Vec<&'a str> {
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
