//! Where a class's cost comes from, with or without a model.

use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

/// A class's cost, and who gives it.
pub(crate) struct InForce {
    /// For a dynamic cost, the figure that nodes fall back on.
    pub(crate) formula: Formula,
    pub(crate) is_dynamic: bool,
    pub(crate) origin: &'static NodeClass,
}

/// The declared costs alone if there is no model, else each model on its own.
pub(crate) fn targets(models: &[CostModel]) -> impl Iterator<Item = Option<&CostModel>> + Clone {
    models.iter().map(Some).chain(models.is_empty().then_some(None))
}

/// The class whose entry or attribute gives the cost, or `None` if it is unset all the way up.
pub(crate) fn origin(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Option<&'static NodeClass> {
    let entry = model.and_then(|model| model.entry_for(dimension, class));
    entry.map(|(origin, _)| origin).or_else(|| class.origin_in(dimension))
}

pub(crate) fn in_force(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Option<InForce> {
    if let Some((origin, formula)) = model.and_then(|model| model.entry_for(dimension, class)) {
        return Some(InForce { formula: formula.clone(), is_dynamic: false, origin });
    }
    let (origin, is_dynamic) = (class.origin_in(dimension)?, class.is_dynamic_in(dimension));
    let formula = match (is_dynamic, dimension == Dimension::CYCLES) {
        (false, _) => class.formula_in(dimension),
        (true, true) => Cost::from(class.cycles()).into(),
        (true, false) => Cost::from(class.size()).into(),
    };
    Some(InForce { formula, is_dynamic, origin })
}

/// The dimensions in which the class or an ancestor declares a cost. One may come several times.
pub(crate) fn priced_dimensions(class: &'static NodeClass) -> impl Iterator<Item = Dimension> {
    [class].into_iter().chain(class.ancestors()).flat_map(NodeClass::declared_dimensions)
}
