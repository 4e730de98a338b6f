//! The mistakes that need a class's ancestors to be seen, found while the user's crate compiles.
//!
//! Generated code calls these from `const _` items, not from the class's own initializer, so that
//! a parent's mistake does not hide its child's.

use core::marker::PhantomData;

use super::NodeClass;
use super::costs::BUILT_IN;
use super::fact::{Fact, Piece};
use super::field::Field;
use super::flag;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::text::const_text::{self, fail};

/// Fails if the class is `strict` and lacks a cost, or if its `parent` field hides a variant's.
#[track_caller]
pub const fn check_costs(class: &NodeClass) {
    if let Some(parent) = class.held_parent() {
        check_held_enum(class, parent);
    }
    if class.has_or_inherits(flag::STRICT) && !class.is_abstract() {
        check_strict(class);
    }
}

#[track_caller]
const fn check_held_enum(class: &NodeClass, parent: &NodeClass) {
    if !parent.has(flag::ENUM) || class.has_or_inherits(flag::BROKEN) {
        return;
    }
    if let Some(dimension) = hidden_by(class, parent) {
        fail(&[
            "`",
            class.name(),
            "` would not get the ",
            dimension.name(),
            " of the variants of `",
            parent.name(),
            "`: mark the field `transparent` instead of `parent`, or declare that cost here",
        ]);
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
        if !class.has_cost_in(dimension) {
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
    if missing > 0 && !class.has_or_inherits(flag::BROKEN) {
        [message[0], message[1]] = ["`", class.name()];
        let [.., before, advice, after] = &mut message;
        (*before, *advice, *after) =
            (", which `strict` forbids: add ", keys, " to its `#[node_info]`, or to an ancestor's");
        fail(&message);
    }
}

/// A dimension in which the variants of `parent` differ, and `class` declares no cost of its own.
const fn hidden_by(class: &NodeClass, parent: &NodeClass) -> Option<Dimension> {
    let mut variants = parent.variant_list();
    let mut has_foreign_variant = parent.holds_nodes();
    while let [variant, rest @ ..] = variants {
        let is_foreign = variant.has(flag::LEAVES_ITS_ENUM);
        let mut next = Some(*variant);
        while let Some(declarer) = next {
            if let lost @ Some(_) = declared_only_by(declarer, class) {
                return lost;
            }
            next = if is_foreign { declarer.parent() } else { None };
        }
        has_foreign_variant |= is_foreign;
        variants = rest;
    }
    // Such a variant takes nothing from its enum, so any cost may differ.
    let mut required = if has_foreign_variant { class.required()[0] } else { &[] };
    while let [dimension, rest @ ..] = required {
        if !class.declares(*dimension) {
            return Some(*dimension);
        }
        required = rest;
    }
    None
}

/// A dimension in which `one` declares a cost, and `other` does not.
const fn declared_only_by(one: &NodeClass, other: &NodeClass) -> Option<Dimension> {
    let mut index = 0;
    while index < BUILT_IN.len() + one.__facts.len() {
        let dimension = match index.checked_sub(BUILT_IN.len()) {
            None => Some(BUILT_IN[index]),
            Some(fact) => one.__facts[fact].priced_dimension(),
        };
        if matches!(dimension, Some(it) if one.declares(it) && !other.declares(it)) {
            return dimension;
        }
        index += 1;
    }
    None
}

/// Fails if the cost or rationale at that index among the class's facts repeats an earlier one,
/// through another constant for the same dimension.
#[track_caller]
pub const fn check_distinct(class: &NodeClass, index: usize) {
    let mut earlier = class.__facts.split_at(index).0;
    while let [fact, rest @ ..] = earlier {
        match (fact, &class.__facts[index]) {
            (Fact::Cost(one, ..), Fact::Cost(other, ..))
            | (Fact::Rationale(one, _), Fact::Rationale(other, _))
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
        let mut names = ancestor.own_quantities();
        while let [known, rest @ ..] = names {
            if const_text::equal(known, name) {
                return;
            }
            names = rest;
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

/// Fails if the class that `extends` names has values that only a `parent` field could hold.
#[track_caller]
pub const fn check_extends(class: &NodeClass) {
    let Some(parent) = class.parent() else { return };
    let mut next = Some(parent);
    while let Some(ancestor) = next {
        let state = match ancestor.__core.fields {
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
