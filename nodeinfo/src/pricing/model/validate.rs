//! Whether a formula makes sense as an entry for its class and dimension.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::CostModel;
use crate::class::NodeClass;
use crate::cost::dimension::Dimension;
use crate::cost::estimate::Estimate;
use crate::cost::formula::Formula;
use crate::cost::formula_error::FormulaError;
use crate::cost::notation::Written;
use crate::cost::quantity::QuantityName;
use crate::text::suggest;

const DECLARED: &str = QuantityName::DECLARED.text;

impl CostModel {
    /// The entry that the text would make in this model.
    pub(crate) fn read_formula(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
        text: &str,
    ) -> Result<Formula, FormulaError> {
        let written = Written::read(text)?;
        if let Some(other) = written.level_of.filter(|which| which.dimension() != dimension) {
            let (level, other) = (text.trim(), other.dimension());
            return Err(FormulaError(format!(
                "`{level}` is a level of {other}, not of {dimension}; write a number"
            )));
        }
        checked(dimension, class, written.over(&self.formula_in(dimension, class))?)
    }
}

/// The formula, if it suits the class and the dimension. Its names are then the class's own, which
/// cost nothing to copy.
pub(super) fn checked(
    dimension: Dimension,
    class: &NodeClass,
    mut formula: Formula,
) -> Result<Formula, FormulaError> {
    for term in &mut formula.terms {
        term.quantity = quantity(class, &term.quantity)?.into();
    }
    fits(dimension, &formula)?;
    Ok(formula)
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

/// Whether the dimension can hold the formula's figures.
fn fits(dimension: Dimension, formula: &Formula) -> Result<(), FormulaError> {
    let base = formula.base().value();
    let is_negative = base < 0 || formula.terms().any(|term| term.rate().0 < 0);
    if is_negative && !dimension.is_signed() {
        return Err(FormulaError(format!(
            "`{formula}` has a negative figure, and {dimension} is not a signed dimension"
        )));
    }
    if dimension.built_in().is_some() && base > Estimate::MAX.into() {
        let most = Estimate::MAX;
        return Err(FormulaError(format!(
            "{base} is too large: {dimension} may be at most {most}"
        )));
    }
    Ok(())
}
