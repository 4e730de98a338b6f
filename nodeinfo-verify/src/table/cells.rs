//! The text of each kind of cell.

use nodeinfo::{CostModel, Dimension, NodeClass};

use crate::target::{is_dynamic, origin, shown_formula};
use crate::text::one_line;

pub(super) fn cost(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
    is_required: bool,
) -> String {
    let Some(origin) = origin(class, dimension, model).filter(|_| !class.is_wrapper()) else {
        return if is_required { "MISSING" } else { "-" }.into();
    };
    let is_dynamic = is_dynamic(class, dimension, model);
    let text =
        format!("{}{}", if is_dynamic { "~" } else { "" }, shown_formula(class, dimension, model));
    if origin == class { text } else { format!("({text})") }
}

/// The rationales, but for those that only repeat the origin's.
pub(super) fn rationales(class: &'static NodeClass, dimensions: &[Dimension]) -> String {
    let own = dimensions.iter().filter_map(|&dimension| {
        let text = class.rationale_in(dimension);
        let origin = class.origin_in(dimension).filter(|origin| *origin != class);
        let is_own =
            !text.is_empty() && origin.is_none_or(|origin| origin.rationale_in(dimension) != text);
        is_own.then(|| format!("{dimension}: {}", one_line(text)))
    });
    own.collect::<Vec<_>>().join("; ")
}

/// The class's own expressions, and those of any ancestors that have no row among `listed`.
pub(super) fn expressions(class: &'static NodeClass, listed: &[&'static NodeClass]) -> String {
    let unlisted = class.ancestors().take_while(|ancestor| listed.binary_search(ancestor).is_err());
    let mut all = Vec::new();
    for owner in [class].into_iter().chain(unlisted) {
        let prefix = if owner == class { String::new() } else { format!("{owner}: ") };
        all.extend(
            owner
                .source()
                .expressions()
                .map(|(key, text)| format!("{prefix}{key} = {}", one_line(text))),
        );
    }
    all.join("; ")
}
