//! The mistakes that need a class's ancestors to be seen, found while the user's crate compiles.
//!
//! Generated code calls these from `const _` items, not from the class's own initializer, so that
//! a parent's mistake does not hide its child's.

use super::NodeClass;
use super::declaration::Piece;
use super::field::Field;
use crate::cost::estimate::Metric;
use crate::text::const_text::fail;

/// Fails if the class is `strict` and lacks a cost.
#[track_caller]
pub const fn check_strict(class: &NodeClass) {
    let (missing, keys) = match (class.resolved.cycles.origin, class.resolved.size.origin) {
        (Some(_), Some(_)) => return,
        _ if class.declared.is_abstract || !is_strict(class) || is_broken(class) => return,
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
    let own = &class.declared;
    if let Some(parent) = own.parent
        && let [cycles, size] = parent.declared.variants_differ
        && (cycles && !own.declares(Metric::Cycles) || size && !own.declares(Metric::Size))
        && !is_broken(class)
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

/// Fails if the class that `extends` names has values that only a `parent` field could hold.
#[track_caller]
pub const fn check_extends(class: &NodeClass) {
    let Some(parent) = class.parent() else { return };
    let mut next = Some(parent);
    while let Some(ancestor) = next {
        let declared = &ancestor.declared;
        let has_dynamic_cost = declared.dynamic_cycles || declared.dynamic_size;
        let state = match (declared.fields, has_dynamic_cost, declared.dynamic_usage_types) {
            ([(name, ..), ..], ..) => ["the field `", name, "`"],
            ([], true, _) => ["a dynamic cost", "", ""],
            ([], _, true) => ["dynamic usage types", "", ""],
            // What is above another `extends` has had this check already.
            _ if declared.extends => return,
            _ => {
                next = ancestor.parent();
                continue;
            }
        };
        if is_broken(class) {
            return;
        }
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
    if Field::named_by(piece, class).is_none() && !is_broken(class) {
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

/// Defines the test of a key that holds for the class that has it and for all below.
macro_rules! inherited {
    ($test:ident, $key:ident) => {
        const fn $test(mut class: &NodeClass) -> bool {
            while !class.declared.$key
                && let Some(parent) = class.parent()
            {
                class = parent;
            }
            class.declared.$key
        }
    };
}

inherited!(is_strict, strict);
inherited!(is_broken, broken);

/// Holds if `extends` names the type of the `parent` field beside it, whose parameters are inferred.
#[diagnostic::on_unimplemented(
    message = "`extends` names `{Self}`, but the `parent` field is `{Field}`",
    label = "a second parent",
    note = "a class has one parent: beside a `parent` field, `extends` only picks an instantiation of that field's generic type"
)]
pub trait InstanceOf<Field: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> InstanceOf<T> for T {}

/// The check of an `extends` that stands beside a `parent` field.
#[derive(Debug)]
pub struct Extends;

impl Extends {
    /// Compiles only if the two agree.
    pub const fn agrees<Named: InstanceOf<Field> + ?Sized, Field: ?Sized>() {}
}
