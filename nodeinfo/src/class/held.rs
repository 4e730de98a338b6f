//! What the transparent fields of a type hold, as far as their written types tell.

use super::NodeClass;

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
    /// The type's class, if it has one or a stand-in for one, and its arguments but for lifetimes.
    Type(Option<&'static NodeClass>, &'static [Held]),
    /// The holder's own type parameter at that index.
    Parameter(usize),
    /// A generic type of that name, of which a `static` can name no instantiation, because the
    /// holder's parameters have bounds.
    Unnameable(&'static str),
}
