//! Words, numbers and attributes as reports print them.

use nodeinfo::__shared::Source;
use nodeinfo::{Cost, Dimension, Formula, NodeClass, NodeCycles, NodeSize};

/// `1 class`, `2 classes`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) fn is_built_in(dimension: Dimension) -> bool {
    [Dimension::CYCLES, Dimension::SIZE].contains(&dimension)
}

/// The attribute's key for the dimension. A constant is taken to be its name in capitals.
pub(crate) fn key(dimension: Dimension) -> String {
    if is_built_in(dimension) { dimension.name().into() } else { dimension.name().to_uppercase() }
}

/// The value of that key, as an attribute must write it.
pub(crate) fn value(dimension: Dimension, formula: &Formula) -> String {
    match formula.flat() {
        Some(cost) if [Cost::UNSET, Cost::UNKNOWN, Cost::IGNORED].contains(&cost) => {
            let word = if is_built_in(dimension) {
                format!("{dimension}_{cost}")
            } else {
                cost.to_string()
            };
            word.to_uppercase()
        }
        Some(cost) => level(dimension, cost).unwrap_or_else(|| cost.to_string()),
        None => match formula.to_string() {
            // After `cycles =`, a name alone would be a constant.
            name if is_built_in(dimension) && !name.contains(' ') => format!("1 * {name}"),
            text => text,
        },
    }
}

fn level(dimension: Dimension, cost: Cost) -> Option<String> {
    let number = u32::try_from(cost.known()?).ok().filter(|_| is_built_in(dimension))?;
    let is_cycles = dimension == Dimension::CYCLES;
    Some(if is_cycles {
        NodeCycles::exact(number).to_string()
    } else {
        NodeSize::exact(number).to_string()
    })
}

/// What gives the class those keys. An enum that uses `variant(..)` may come from a macro that
/// takes no other form.
pub(crate) fn attribute(class: &NodeClass, keys: &str) -> String {
    match class.name().rsplit_once("::") {
        Some((_, variant)) if Source::of(class).has_keys_on_enum() => {
            format!("#[node_info(variant({variant}, {keys}))]")
        }
        _ => format!("#[node_info({keys})]"),
    }
}

/// The attribute that declares that cost.
pub(crate) fn cost_attribute(class: &NodeClass, dimension: Dimension, formula: &Formula) -> String {
    attribute(class, &format!("{} = {}", key(dimension), value(dimension, formula)))
}

pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
