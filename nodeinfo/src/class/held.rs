//! What the transparent fields of a type hold.

use super::NodeClass;
use super::flag;

/// One transparent field.
#[derive(Debug)]
pub struct Holding {
    /// The position of its variant in the enum.
    pub position: usize,
    /// The class that stands in for that variant, if it has anything to declare.
    pub wrapper: Option<&'static NodeClass>,
    /// The field's type.
    pub held: Held,
}

/// The type of a transparent field, or one of that type's arguments.
#[derive(Debug)]
pub enum Held {
    /// A type that is no parameter. Its arguments leave out lifetimes.
    Type {
        /// Its class, if it has one or a stand-in for one.
        class: Option<&'static NodeClass>,
        /// Its arguments as rustc has them, or none if some held one is no node type.
        arguments: &'static [Held],
        /// Its arguments as they are written, which through an alias may be others.
        written: &'static [Held],
    },
    /// The holder's own type parameter at that index.
    Parameter(usize),
    /// A generic type of that name, of which a `static` can name no instantiation, because the
    /// holder's parameters have bounds.
    Unnameable(&'static str),
}

impl Held {
    /// A type that is no node, or that may be any.
    pub const NOTHING: Self = Self::Type { class: None, arguments: &[], written: &[] };

    /// The type of that class.
    pub const fn of(class: &'static NodeClass, arguments: &'static [Self]) -> Self {
        Self::Type { class: Some(class), arguments, written: &[] }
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
                    let is_enum = matches!(inner, Some(inner) if inner.has(flag::ENUM));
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
