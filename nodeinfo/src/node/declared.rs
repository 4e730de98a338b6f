//! What a node costs by its attributes: its class's formula, evaluated on its quantities.
//!
//! In each function, `count` gives the node's quantities by name. It may come from a context.

use super::NodeInfo;
use crate::class::NodeClass;
use crate::class::costs::ClassFormula;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::term;
use crate::cost::term::Count;
use crate::cost::units::Clamped;

/// The node's own value for that quantity, with no context.
#[inline(always)]
pub(crate) fn count<N: NodeInfo + ?Sized>(node: &N, name: &str) -> Count {
    node.__quantity(name).unwrap_or(Count::Missing)
}

/// The node's cost in any dimension.
#[inline(always)]
pub(crate) fn cost<N: NodeInfo + ?Sized>(
    node: &N,
    dimension: Dimension,
    count: impl Fn(&str) -> Count,
) -> Cost {
    let flat = match dimension.built_in() {
        Some(which) => node.__summary().costs[which as usize].cost(),
        None => node.__tabled_cost(dimension),
    };
    // A sum asks for the number too, and the optimizer then tests it only once.
    if let Some(number) = flat.number() {
        return Cost::new(number);
    }
    out_of_line(move || {
        let class = node.node_class();
        if class.is_abstract() {
            return Cost::UNKNOWN;
        }
        evaluate(class, dimension, class.is_dynamic_in(dimension), count)
    })
}

/// The same for cycles or size, as their units hold it.
#[inline(always)]
pub(crate) fn clamped<N: NodeInfo + ?Sized>(
    node: &N,
    which: BuiltIn,
    count: impl Fn(&str) -> Count,
) -> Clamped {
    let (summary, index) = (node.__summary(), which as usize);
    if !summary.may_ask[index] || summary.costs[index] != Clamped::UNSET {
        return summary.costs[index];
    }
    let (class, is_dynamic) = (summary.class, summary.is_dynamic[index]);
    let ask = move || Clamped::of(evaluate(class, which.dimension(), is_dynamic, count));
    if summary.asks_out_of_line { out_of_line(ask) } else { ask() }
}

/// The dynamic cost if there is one that answers, and otherwise the class's formula.
#[inline(always)]
fn evaluate(
    class: &NodeClass,
    dimension: Dimension,
    is_dynamic: bool,
    count: impl Fn(&str) -> Count,
) -> Cost {
    #[inline(never)]
    fn by_formula(class: &NodeClass, dimension: Dimension, count: &dyn Fn(&str) -> Count) -> Cost {
        let ClassFormula { base, terms } = class.formula(dimension);
        term::evaluate(1, base, terms.iter().copied(), |name| count(name).required())
    }

    let dynamic = dimension.built_in().filter(|_| is_dynamic);
    match dynamic.and_then(|which| count(which.dynamic_quantity()).to_cost()) {
        Some(cost) => cost,
        None => by_formula(class, dimension, &move |name| count(name)),
    }
}

/// Keeps a rare path from bloating the query that it is part of.
#[cold]
#[inline(never)]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}
