//! Telling which crate, or which enum, a class is from.

use nodeinfo::NodeClass;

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
    owner == Some(other.path()) && (class.is_wrapper() || other.variants().any(|it| it == class))
}
