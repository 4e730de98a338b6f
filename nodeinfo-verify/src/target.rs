//! A class's crate, its enum, and its cost under a model.

use std::collections::BTreeSet;

use nodeinfo::__shared::{ClassInternals, ModelInternals};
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
    owner.or((model?.is_closed(dimension) || model?.predates(dimension)).then_some(class))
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
    if class.is_abstract() && model.is_some_and(|model| model.is_closed(dimension)) {
        return None;
    }
    entry_owner(class, dimension, model).or_else(|| class.origin_in(dimension))
}

/// The formula in force, or for a dynamic cost the number that nodes fall back on.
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
    [class].into_iter().chain(class.ancestors()).flat_map(NodeClass::own_dimensions)
}

/// The dimensions in which the model has entries or is closed.
pub(crate) fn dimensions_of(model: &CostModel) -> BTreeSet<Dimension> {
    model.entries().map(|(dimension, ..)| dimension).chain(model.closed_dimensions()).collect()
}

pub(crate) fn crate_of(class: &NodeClass) -> &'static str {
    first_segment(class.path())
}

pub(crate) fn first_segment(path: &str) -> &str {
    let first = path.bytes().position(|byte| byte == b':').map_or(path, |end| &path[..end]);
    first.strip_prefix("r#").unwrap_or(first)
}

/// A transparent variant counts too, though its enum does not list it.
pub(crate) fn is_variant_of(class: &NodeClass, other: &NodeClass) -> bool {
    let owner = class.path().rsplit_once("::").map(|(owner, _)| owner);
    owner == Some(other.path())
        && (class.is_wrapper() || other.variants().any(|variant| variant == class))
}
