//! What the transparent fields of a type hold.
//!
//! A type that has such fields has a generated function which lists them. It names each field's type
//! as the source does, so rustc follows aliases, type parameters and recursion.
//!
//! There is one gap. `Box<T>` is a node where `T` is unsized too, so its impl cannot call a function
//! of `T` that takes no value, and can only give `T`'s name. The list therefore also has the type
//! arguments that are written in a field, among which that name is looked up.

use super::NodeClass;
use super::declaration::{Detail, find_detail};

/// A function that lists what a type holds.
pub type Holdings = fn(&mut dyn FnMut(Holding));

/// A type that has transparent fields, or a pointer to one.
pub trait Holder {
    /// Lists them.
    fn holdings(list: &mut dyn FnMut(Holding));
}

/// One item of that list.
#[derive(Debug)]
pub enum Holding {
    /// A transparent field.
    Field(TransparentField),
    /// A type that is written inside that of a field, after its name.
    Argument(&'static str, Held),
}

/// One transparent field.
#[derive(Debug)]
pub struct TransparentField {
    /// The position of its variant in the enum.
    pub position: usize,
    /// The class that stands in for that variant, if it has anything to declare.
    pub wrapper: Option<&'static NodeClass>,
    /// The field's type.
    pub held: Held,
}

/// What is known of the type in a transparent field.
#[derive(Clone, Copy, Debug)]
pub enum Held {
    /// It is that one.
    Type(HeldType),
    /// It is a pointer to the type of that name.
    Behind(&'static str),
    /// It is a generic type of that name, of which a class can name no instantiation, because the
    /// holder's parameters have bounds.
    Unnameable(&'static str),
    /// It may be any.
    Any,
}

impl Held {
    /// The type of that class, whose parameters may be any types.
    pub fn of(class: &'static NodeClass) -> Self {
        Self::Type(HeldType::of(class))
    }

    /// A type that holds no others.
    pub const fn plain(class: &'static NodeClass) -> Self {
        Self::holder(class, |_| {})
    }

    /// A type that does.
    pub const fn holder(class: &'static NodeClass, holdings: Holdings) -> Self {
        Self::Type(HeldType { class, holdings })
    }

    /// This, if it is a known type, and otherwise that.
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        if let Self::Type(_) = self { self } else { other }
    }
}

/// A node type with all its type arguments, which decide what it holds.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only tables read it"))]
pub struct HeldType {
    pub(crate) class: &'static NodeClass,
    pub(crate) holdings: Holdings,
}

impl HeldType {
    /// The type of that class, whose parameters may be any types.
    pub(crate) fn of(class: &'static NodeClass) -> Self {
        let holdings = find_detail!(class, Detail::Holdings(holdings) => *holdings);
        Self { class, holdings: holdings.unwrap_or(|_| {}) }
    }

    /// Types that hold different things have different identities. One type may have several, since
    /// rustc may copy a function, but that only makes a search a little longer.
    #[cfg(feature = "alloc")]
    pub(super) fn identity(self) -> [usize; 2] {
        let holdings = if self.class.holds_nodes() { self.holdings as usize } else { 0 };
        [core::ptr::from_ref(self.class).addr(), holdings]
    }
}

/// The position of a transparent variant, and the class of the type that it holds, if it has one.
pub type HeldVariant = (usize, Option<&'static NodeClass>);

impl NodeClass {
    /// Gives each position of this type the class of all its nodes, where there is just one. A
    /// struct has one position, and an enum one for each variant.
    pub(crate) const fn fill_positions(
        &'static self,
        classes: &mut [Option<&'static NodeClass>],
        mut held: &[HeldVariant],
    ) {
        let (mut own, mut position) = (self.variant_list(), 0);
        while position < classes.len() {
            match (held, own) {
                ([(at, inner), rest @ ..], _) if *at == position => {
                    let is_enum = matches!(inner, Some(inner) if inner.is_enum());
                    (classes[position], held) = (if is_enum { None } else { *inner }, rest);
                }
                (_, [variant, rest @ ..]) => (classes[position], own) = (Some(*variant), rest),
                (_, []) => classes[position] = Some(self),
            }
            position += 1;
        }
    }
}

/// For each row of a table, where the nodes that reach it go on; see `Layout`.
#[derive(Clone, Copy, Debug)]
pub struct Links<'a>(pub(crate) &'a [usize]);

impl Links<'_> {
    /// Past the end of any table, with room for a position to be added.
    pub(crate) const NOWHERE: usize = usize::MAX / 2;

    /// Where a node in that row goes on.
    #[inline(always)]
    pub fn follow(self, row: usize) -> usize {
        self.0.get(row).copied().unwrap_or(Self::NOWHERE)
    }
}
