//! Advice for a table that stands where a cost should: a key in parts, or a base and its rates.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::contents::NestedRow;
use super::errors::SheetError;
use super::keys::{Keys, folded};
use crate::class::NodeClass;

/// What the names of bases have in them, in real schedules.
const BASES: [&str; 5] = ["base", "const", "fixed", "flat", "intercept"];

pub(super) fn fault(row: &NestedRow, keys: &Keys) -> SheetError {
    let joined = |separator: &str| {
        let (path, _) = row.leaves.first()?;
        let key = [&row.key, separator, &path.join(separator)].concat();
        keys.find(&key).is_ok().then_some(key)
    };
    row.fault(&match (joined("::"), joined("."), keys.find(&row.key)) {
        (Some(key), ..) => format!("; write the key with `::`, in quotes: {key:?}"),
        (_, Some(key), _) => format!("; write the key in quotes: {key:?}"),
        (.., Ok(class)) if class.variants().len() == 0 => {
            format!("; write it as text, such as {:?}", formula(row, class))
        }
        _ => "; write the key with `::`, in quotes, and a base and rates as in \"4 + 7 * bytes\""
            .into(),
    })
}

/// The formula that the table most likely means.
fn formula(row: &NestedRow, class: &NodeClass) -> String {
    let (mut bases, mut terms) = (Vec::new(), Vec::new());
    for (path, figure) in &row.leaves {
        let field = folded(path.last().map_or("", String::as_str));
        let named = class.quantities().find(|name| field.contains(&folded(name)));
        let is_base = BASES.iter().any(|word| field.contains(word));
        match named.or_else(|| class.quantities().next()) {
            _ if is_base || row.leaves.len() == 1 && named.is_none() => bases.push(figure.clone()),
            // As in `units_per_gas`.
            Some(quantity) if field.ends_with(&format!("per{}", folded(&row.dimension))) => {
                terms.push(format!("{quantity} / {figure}"));
            }
            quantity => terms.push(format!("{figure} * {}", quantity.unwrap_or("quantity"))),
        }
    }
    let addends = [bases, terms].concat();
    if addends.is_empty() { "4 + 7 * bytes".into() } else { addends.join(" + ") }
}
