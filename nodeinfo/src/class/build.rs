//! Inheritance: turns a declaration into a class, while the user's crate compiles.

use core::panic::Location;

use super::declaration::Declaration;
use super::{Costing, LINEAGE, NodeClass};
use crate::cost::{Cost, Metric};
use crate::input_type::InputTypes;

impl Declaration {
    /// The class. `this` is the `static` being initialized, which may be pointed to but not read.
    #[track_caller]
    pub const fn build(self, this: &'static NodeClass) -> NodeClass {
        let names_usages = self.allowed_usage_types.is_some() || self.dynamic_usage_types;
        let (parent, depth, is_implicitly_value) = match self.parent {
            Some(parent) => (parent, parent.depth + 1, parent.is_implicitly_value),
            None => (&ABOVE_ROOT, 0, !names_usages),
        };
        let mut lineage = parent.lineage;
        if depth < LINEAGE {
            lineage[depth] = Some(this);
        }
        NodeClass {
            location: Location::caller(),
            costings: [
                self.costing(Metric::Cycles, this, parent),
                self.costing(Metric::Size, this, parent),
            ],
            depth,
            lineage,
            usages: match self.allowed_usage_types {
                Some(own) => parent.usages.with(own),
                None => parent.usages,
            },
            is_implicitly_value,
            is_strict: self.strict | parent.is_strict,
            is_broken: self.broken | parent.is_broken,
            declared: self,
        }
    }

    const fn costing(
        &self,
        metric: Metric,
        this: &'static NodeClass,
        parent: &NodeClass,
    ) -> Costing {
        match self.effective_cost(metric) {
            Cost::UNSET => {
                let inherited = parent.costings[metric as usize];
                Costing { reach: inherited.reach | self.filter_bit, ..inherited }
            }
            cost => Costing {
                cost,
                origin: Some(this),
                is_dynamic: self.dynamic[metric as usize],
                reach: self.filter_bit,
            },
        }
    }
}

/// What a class with no parent inherits.
const ABOVE_ROOT: NodeClass = NodeClass {
    declared: Declaration::EMPTY,
    location: Location::caller(),
    costings: [Costing { cost: Cost::UNSET, origin: None, is_dynamic: false, reach: 0 }; 2],
    depth: 0,
    lineage: [None; LINEAGE],
    usages: InputTypes::EMPTY,
    is_implicitly_value: false,
    is_strict: false,
    is_broken: false,
};
