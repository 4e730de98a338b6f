//! One price that differs between two models.

use std::collections::BTreeMap;

use nodeinfo::__shared::NoWholeFormula;
use nodeinfo::{Cost, CostModel, Dimension, Formula, Hierarchy, NodeClass};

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
        hierarchy: &Hierarchy,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<Self> {
        let has_dynamic_wrapper = hierarchy.__dynamic_wrapper(class, dimension).is_some();
        let [before, after] = models.map(|model| {
            match model.__whole_formula(dimension, class, has_dynamic_wrapper) {
                Ok(formula) => formula,
                Err(NoWholeFormula::NoCost) => Cost::UNSET.into(),
                Err(_) => model.__in_force(dimension, class, has_dynamic_wrapper).to_formula(),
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

/// What a formula gives, however it is written.
#[derive(PartialEq)]
struct Meaning<'a> {
    /// `None` if there is no price.
    base: Option<Cost>,
    whole_rates: BTreeMap<&'a str, i128>,
    /// What is left of each rate, in its lowest terms. Each is rounded on its own, so they cannot
    /// be added up.
    fractions: Vec<(&'a str, i128, i128)>,
}

impl<'a> Meaning<'a> {
    fn of(formula: &'a Formula) -> Self {
        let (mut whole_rates, mut fractions) = (BTreeMap::new(), Vec::new());
        for term in formula.terms() {
            let (numerator, denominator) = (i128::from(term.rate().0), i128::from(term.rate().1));
            *whole_rates.entry(term.quantity()).or_default() += numerator / denominator;
            let rest = numerator % denominator;
            let factor = common_factor(rest.abs(), denominator);
            fractions.extend((rest != 0).then_some((
                term.quantity(),
                rest / factor,
                denominator / factor,
            )));
        }
        whole_rates.retain(|_, rate| *rate != 0);
        fractions.sort_unstable();
        Self { base: formula.base().known().map(|_| formula.base()), whole_rates, fractions }
    }
}

fn common_factor(left: i128, right: i128) -> i128 {
    if left == 0 { right } else { common_factor(right % left, left) }
}
