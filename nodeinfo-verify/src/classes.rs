//! Telling which crate a class is from.

use nodeinfo::NodeClass;

pub(crate) fn crate_of(class: &NodeClass) -> &'static str {
    first_segment(class.path())
}

pub(crate) fn first_segment(path: &str) -> &str {
    let first = path.bytes().position(|byte| byte == b':').map_or(path, |end| &path[..end]);
    first.strip_prefix("r#").unwrap_or(first)
}
