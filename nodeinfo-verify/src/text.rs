//! Words and figures as reports print them.

use nodeinfo::__private::{Cost, InUnit, Metric};

/// `1 class`, `2 classes`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A cost without its unit: `8`, `unknown`.
pub(crate) fn figure(cost: Cost) -> String {
    match cost {
        Cost::UNSET => "unset".into(),
        Cost::UNKNOWN => "unknown".into(),
        Cost::IGNORED => "ignored".into(),
        _ => cost.value().to_string(),
    }
}

/// The attribute that declares that cost.
pub(crate) fn attribute(metric: Metric, cost: Cost) -> String {
    format!("#[node_info({} = {:?})]", metric.key(), InUnit(metric, cost))
}
