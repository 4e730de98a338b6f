//! The errors that need a class's ancestors to be seen, found while the user's crate compiles.
//!
//! Generated code calls these from `const _` items, so that one error does not hide the next. Nearly
//! every class needs `check_costs`, so that alone is called as the class is built.

use core::marker::PhantomData;

use super::declaration::{Detail, Piece, find_detail};
use super::field::Field;
use super::{NodeClass, flag};
use crate::cost::dimension::BuiltIn;
use crate::text::const_text;
use crate::text::const_text::fail;

/// Fails if the class is `strict` and lacks a cost, or if its `parent` field is an enum.
#[track_caller]
pub const fn check_costs(class: &NodeClass) {
    match class.held_parent() {
        _ if class.has_or_inherits(flag::BROKEN) || class.has(flag::TRANSPARENT) => {}
        Some(parent) if parent.is_enum() => fail(&[
            "`",
            class.name(),
            "` would lose the costs of the variants of its `parent`, `",
            parent.name(),
            "`: mark the field `transparent` to take each variant's class, or name the enum with \
             `extends` to inherit its own costs alone",
        ]),
        _ if class.has_or_inherits(flag::STRICT) && !class.is_abstract() => check_strict(class),
        _ => {}
    }
}

#[track_caller]
const fn check_strict(class: &NodeClass) {
    const NAMED: usize = 4;

    let mut message = [""; 2 * NAMED + 5];
    let ([own, of_enum], mut index) = (class.required(), 0);
    let (mut missing, mut keys) = (0, "");
    while index < own.len() + of_enum.len() && missing < NAMED {
        let dimension = if index < own.len() { own[index] } else { of_enum[index - own.len()] };
        if !class.has_cost(dimension) {
            message[2 + 2 * missing] = if missing == 0 { "` has no " } else { " and no " };
            message[3 + 2 * missing] = dimension.name();
            keys = match (dimension.built_in(), missing) {
                (Some(BuiltIn::Cycles), 0) => "`cycles = ..`",
                (Some(BuiltIn::Size), 0) => "`size = ..`",
                (None, 0) => "that dimension's constant as a key",
                _ => "a key for each",
            };
            missing += 1;
        }
        index += 1;
    }
    if missing > 0 {
        [message[0], message[1]] = ["`", class.name()];
        let [.., before, advice, after] = &mut message;
        (*before, *advice, *after) =
            (", which `strict` forbids: add ", keys, " to its `#[node_info]`, or to an ancestor's");
        fail(&message);
    }
}

/// Fails if the cost or rationale at that index among the class's details repeats an earlier one,
/// through another constant for the same dimension.
#[track_caller]
pub const fn check_distinct(class: &NodeClass, index: usize) {
    let mut earlier = class.own_details.split_at(index).0;
    while let [detail, rest @ ..] = earlier {
        match (detail, &class.own_details[index]) {
            (Detail::Cost(one, ..), Detail::Cost(other, ..))
            | (Detail::Rationale(one, _), Detail::Rationale(other, _))
                if one.is(*other) =>
            {
                fail(&["the dimension `", one.name(), "` is given twice; remove one"]);
            }
            _ => earlier = rest,
        }
    }
}

/// Fails unless the class or an ancestor has that quantity.
#[track_caller]
pub const fn check_quantity(class: &NodeClass, name: &str) {
    let mut next = Some(class);
    while let Some(ancestor) = next {
        if const_text::is_among(name, ancestor.own_quantities()) {
            return;
        }
        next = ancestor.parent();
    }
    if !class.has_or_inherits(flag::BROKEN) {
        fail(&[
            "`",
            class.name(),
            "` and its ancestors have no quantity `",
            name,
            "`: correct the name, mark that field `#[node_info(quantity)]`, or add `quantity(",
            name,
            " = ..)`",
        ]);
    }
}

/// Fails if the class of the node that a variant holds has a value for the quantity that the enum
/// computes.
#[track_caller]
pub const fn check_not_hidden(variant: &str, held: Option<&NodeClass>, name: &str) {
    let Some(held) = held else { return };
    let (mut next, mut variants) = (Some(held), held.variant_list());
    while let Some(class) = next {
        let is_elsewhere = find_detail!(class, Detail::QuantitiesFromElsewhere(names)
            if const_text::is_among(name, names) => ());
        if const_text::is_among(name, class.own_quantities()) && is_elsewhere.is_none() {
            fail(&[
                "the enum's `",
                name,
                "` would hide the one that `",
                class.name(),
                "` has, in the variant `",
                variant,
                "`: move `quantity(..)` to the variants that need it, or write it on this one too",
            ]);
        }
        next = match (class.held_parent(), variants) {
            (None, [first, rest @ ..]) => {
                variants = rest;
                Some(*first)
            }
            (parent, _) => parent,
        };
    }
}

/// Fails if the class that `extends` names has values that only a `parent` field could hold.
#[track_caller]
pub const fn check_extends(class: &NodeClass) {
    let Some(parent) = class.parent() else { return };
    let mut next = Some(parent);
    while let Some(ancestor) = next {
        let state = match ancestor.own_fields {
            [(name, ..), ..] => ["the field `", name, "`"],
            _ if ancestor.has(flag::DYNAMIC_CYCLES | flag::DYNAMIC_SIZE) => {
                ["a dynamic cost", "", ""]
            }
            _ if ancestor.has(flag::DYNAMIC_USAGES) => ["dynamic usage types", "", ""],
            _ if ancestor.has(flag::GIVES_QUANTITIES) => ["a quantity", "", ""],
            // What is above another `extends` has had this check already.
            _ if ancestor.has(flag::EXTENDS) => return,
            _ => {
                next = ancestor.parent();
                continue;
            }
        };
        if class.has_or_inherits(flag::BROKEN) {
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
    if Field::named_by(piece, class).is_none() && !class.has_or_inherits(flag::BROKEN) {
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

/// Holds if `extends` names the type of the `parent` field beside it, whose parameters are
/// inferred.
#[diagnostic::on_unimplemented(
    message = "`extends` names `{Self}`, but the `parent` field is `{Field}`",
    label = "a second parent",
    note = "a class has one parent: beside a `parent` field, `extends` only picks an instantiation of that field's generic type"
)]
pub trait InstanceOf<Field: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> InstanceOf<T> for T {}

/// The check of an `extends` that stands beside a `parent` field of that type.
#[derive(Debug)]
pub struct Extends<Field: ?Sized>(PhantomData<Field>);

impl<Field: ?Sized> Extends<Field> {
    /// Compiles only if the two agree.
    #[expect(clippy::unused_self, reason = "it fixes the field's type")]
    pub const fn agrees<Named: InstanceOf<Field> + ?Sized>(self) {}
}

/// Makes a value of a type's name, so that rustc infers its arguments.
pub trait AsParent {
    /// The check for this type.
    const __AS_PARENT: Extends<Self> = Extends(PhantomData);
}

impl<T: ?Sized> AsParent for T {}
