//! The mistakes that need a class's ancestors to be seen, found while the user's crate compiles.
//!
//! Generated code calls these from `const _` items, not from the class's own initializer, so that
//! a parent's mistake does not hide its child's.

use super::NodeClass;
use super::declaration::Piece;
use super::field::Field;
use crate::const_text::fail;
use crate::cost::{Cost, Metric};

/// Fails if the class is `strict` and lacks a cost.
#[track_caller]
pub const fn check_strict(class: &NodeClass) {
    if !class.is_strict || class.is_broken || class.is_abstract() {
        return;
    }
    let (missing, keys) = match (class.cycles_origin(), class.size_origin()) {
        (Some(_), Some(_)) => return,
        (None, Some(_)) => ("cycles", "cycles = .."),
        (Some(_), None) => ("size", "size = .."),
        (None, None) => ("cycles and no size", "cycles = .., size = .."),
    };
    fail(&[
        "`",
        class.name(),
        "` has no ",
        missing,
        ", which `strict` forbids: add `#[node_info(",
        keys,
        ")]` to it or to an ancestor",
    ]);
}

/// [`check_strict`] for a class with a `parent` field, which must also not hide a variant's costs.
#[track_caller]
pub const fn check_child(class: &NodeClass) {
    if let Some(parent) = class.declared.parent
        && let [cycles, size] = parent.declared.variants_differ
        && (cycles && inherits(class, Metric::Cycles) || size && inherits(class, Metric::Size))
        && !class.is_broken
    {
        fail(&[
            "`",
            class.name(),
            "` would not get the costs of the variants of `",
            parent.name(),
            "`: mark the field `transparent` instead of `parent`, or declare both costs here",
        ]);
    }
    check_strict(class);
}

const fn inherits(class: &NodeClass, metric: Metric) -> bool {
    matches!(class.declared.effective_cost(metric), Cost::UNSET)
}

/// Fails if the class that `extends` names has values that only a `parent` field could hold.
#[track_caller]
pub const fn check_extends(class: &NodeClass) {
    let Some(parent) = class.parent() else { return };
    let mut next = Some(parent);
    while let Some(ancestor) = next
        && !class.is_broken
    {
        let declared = &ancestor.declared;
        let state = match (declared.fields, declared.dynamic, declared.dynamic_usage_types) {
            ([field, ..], ..) => ["the field `", field.name, "`"],
            ([], [true, _] | [_, true], _) => ["a dynamic cost", "", ""],
            ([], _, true) => ["dynamic usage types", "", ""],
            // What is above another `extends` has had this check already.
            _ if declared.extends => return,
            _ => {
                next = declared.parent;
                continue;
            }
        };
        fail(&[
            "`extends` is for a parent with no state, but `",
            ancestor.name(),
            "` has ",
            state[0],
            state[1],
            state[2],
            ": hold the parent in a field instead, as `#[node_info(parent)] base: ",
            parent.name(),
            "`",
        ]);
    }
}

/// Fails if the placeholder names nothing in the class or above it.
#[track_caller]
pub const fn check_placeholder(class: &'static NodeClass, piece: Piece) {
    let (key, name) = match piece {
        Piece::Input(name) => ("input", name),
        Piece::Property(name) => ("property", name),
        Piece::Text(_) => return,
    };
    if !class.is_broken && Field::named_by(piece, class).is_none() {
        fail(&[
            "`",
            class.name(),
            "` and its ancestors have no ",
            key,
            " `",
            name,
            "`: correct the name, or mark that field `#[node_info(",
            key,
            ")]`",
        ]);
    }
}

/// Holds if `extends` names the type of the `parent` field beside it, whose parameters are inferred.
#[diagnostic::on_unimplemented(
    message = "`extends` names `{Self}`, but the `parent` field is `{Field}`",
    label = "a second parent",
    note = "a class has one parent: beside a `parent` field, `extends` only picks an instantiation of that field's generic type"
)]
pub trait InstanceOf<Field: ?Sized> {
    /// Naming this constant asks for the impl.
    const CHECKED: () = ();
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> InstanceOf<T> for T {}
