//! Where a class's cost comes from, with or without a model.

use std::collections::BTreeSet;

use nodeinfo::__shared::InForce;
use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

/// The declared costs alone if there is no model, else each model on its own.
pub(crate) fn targets(models: &[CostModel]) -> impl Iterator<Item = Option<&CostModel>> + Clone {
    models.iter().map(Some).chain(models.is_empty().then_some(None))
}

pub(crate) fn in_force<'a>(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&'a CostModel>,
) -> InForce<'a> {
    match model {
        Some(model) => model.__in_force(dimension, class, false),
        None => InForce::of(None, dimension, class, false),
    }
}

/// The class whose entry or attribute gives the cost, or `None` if it is unset all the way up.
pub(crate) fn origin(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Option<&'static NodeClass> {
    match in_force(class, dimension, model) {
        _ if class.is_abstract() && model.is_some_and(|it| it.__is_closed(dimension)) => None,
        InForce::Entry((origin, _)) => Some(origin),
        _ => class.origin_in(dimension),
    }
}

/// The formula in force, or for a dynamic cost the figure that nodes fall back on.
pub(crate) fn shown_formula(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Formula {
    match in_force(class, dimension, model) {
        InForce::Dynamic if dimension == Dimension::CYCLES => Cost::from(class.cycles()).into(),
        InForce::Dynamic => Cost::from(class.size()).into(),
        other => other.to_formula(),
    }
}

/// The dimensions in which the class or an ancestor declares a cost. One may come several times.
pub(crate) fn priced_dimensions(class: &'static NodeClass) -> impl Iterator<Item = Dimension> {
    [class].into_iter().chain(class.ancestors()).flat_map(NodeClass::declared_dimensions)
}

/// The dimensions in which the model has entries or is closed.
pub(crate) fn dimensions_of(model: &CostModel) -> BTreeSet<Dimension> {
    model.entries().map(|(dimension, ..)| dimension).chain(model.__closed()).collect()
}
