//! Where a class's cost comes from, with or without a model.

use std::collections::BTreeSet;

use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

/// The declared costs alone if there is no model, else each model on its own.
pub(crate) fn targets(models: &[CostModel]) -> impl Iterator<Item = Option<&CostModel>> + Clone {
    models.iter().map(Some).chain(models.is_empty().then_some(None))
}

/// The class whose entry prices this one. A closed model speaks for each class itself.
pub(crate) fn entry_owner(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Option<&'static NodeClass> {
    let owner = model?.entry_for(dimension, class).map(|(owner, _)| owner);
    owner.or((model?.__is_closed(dimension) || model?.__predates(dimension)).then_some(class))
}

/// Whether the class's dynamic cost is in force.
pub(crate) fn is_dynamic(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> bool {
    class.is_dynamic_in(dimension) && entry_owner(class, dimension, model).is_none()
}

/// The class whose entry or attribute gives the cost, or `None` if it is unset all the way up.
pub(crate) fn origin(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Option<&'static NodeClass> {
    if class.is_abstract() && model.is_some_and(|it| it.__is_closed(dimension)) {
        return None;
    }
    entry_owner(class, dimension, model).or_else(|| class.origin_in(dimension))
}

/// The formula in force, or for a dynamic cost the figure that nodes fall back on.
pub(crate) fn shown_formula(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Formula {
    match (is_dynamic(class, dimension, model), model) {
        (true, _) if dimension == Dimension::CYCLES => Cost::from(class.cycles()).into(),
        (true, _) => Cost::from(class.size()).into(),
        (false, Some(model)) => model.formula_in(dimension, class),
        (false, None) => class.formula_in(dimension),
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
