//! Gathering classes, and telling which crate each is from.

use nodeinfo::NodeClass;

/// The classes and the variants of those that are enums: sorted, and each once.
pub(crate) fn with_variants(
    classes: impl IntoIterator<Item = &'static NodeClass>,
) -> Vec<&'static NodeClass> {
    let mut all: Vec<_> =
        classes.into_iter().flat_map(|class| class.variants().chain([class])).collect();
    all.sort_unstable();
    all.dedup();
    all
}

pub(crate) fn crate_of(class: &NodeClass) -> &'static str {
    first_segment(class.path())
}

pub(crate) fn first_segment(path: &str) -> &str {
    let first = path.bytes().position(|byte| byte == b':').map_or(path, |end| &path[..end]);
    first.strip_prefix("r#").unwrap_or(first)
}
