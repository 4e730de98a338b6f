//! Where a class's cost comes from, with or without a model.

use nodeinfo::__private::{Cost, Metric};
use nodeinfo::{CostModel, NodeClass};

/// A class's cost, and who gives it.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) cost: Cost,
    pub(crate) origin: &'static NodeClass,
    /// It is a model's entry for `origin`, and not what `origin` declares.
    pub(crate) is_entry: bool,
}

/// The declared costs alone if there is no model, else each model on its own.
pub(crate) fn targets(models: &[CostModel]) -> impl Iterator<Item = Option<&CostModel>> + Clone {
    models.iter().map(Some).chain(models.is_empty().then_some(None))
}

/// `None` if the cost is unset all the way up.
pub(crate) fn source(
    class: &'static NodeClass,
    metric: Metric,
    model: Option<&CostModel>,
) -> Option<Source> {
    if let Some((origin, cost)) = model.and_then(|model| model.__entry_for(class, metric)) {
        return Some(Source { cost, origin, is_entry: true });
    }
    let costing = class.__costing(metric);
    Some(Source { cost: costing.cost, origin: costing.origin?, is_entry: false })
}
