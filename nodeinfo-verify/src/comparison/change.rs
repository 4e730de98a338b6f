//! One price that differs between two models.

use nodeinfo::__shared::{Meaning, NoWholeFormula, whole_formula};
use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

/// A concrete class whose price in one dimension differs between two models.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    class: &'static NodeClass,
    dimension: Dimension,
    before: Formula,
    after: Formula,
}

impl Change {
    pub(super) fn between(
        models: [&CostModel; 2],
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<Self> {
        let [before, after] = models.map(|model| {
            let in_force = model.formula_in(dimension, class);
            match whole_formula(in_force.clone(), dimension, class) {
                Ok(formula) => formula,
                Err(NoWholeFormula::NoCost) => Cost::UNSET.into(),
                Err(_) => in_force,
            }
        });
        (Meaning::of(&before) != Meaning::of(&after)).then_some(Self {
            class,
            dimension,
            before,
            after,
        })
    }

    /// The class.
    pub fn class(&self) -> &'static NodeClass {
        self.class
    }

    /// The dimension.
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// The formula under the first model, with `declared` worked out where that can be done.
    pub fn before(&self) -> &Formula {
        &self.before
    }

    /// The same under the second.
    pub fn after(&self) -> &Formula {
        &self.after
    }

    /// The word for a price that comes or goes.
    pub(super) fn remark(&self) -> &'static str {
        match [&self.before, &self.after].map(|formula| formula.base().known()) {
            [None, _] => "added",
            [_, None] => "removed",
            _ => "",
        }
    }
}
