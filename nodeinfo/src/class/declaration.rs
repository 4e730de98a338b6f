//! What the macro writes down about one class.
//!
//! It is a plain struct expression, since rustc interprets a `const fn` at some thousands of
//! instructions a statement. What follows from the ancestors is worked out when it is first needed.

use core::panic::Location;

use super::NodeClass;
use super::detail::{Detail, FieldDeclaration};
use super::inheritance::Ancestry;
use crate::cost::units::{NodeCycles, NodeSize};

/// What every class has. The macro sets what differs from [`Declaration::EMPTY`].
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
pub struct Declaration {
    pub path: &'static str,
    /// The name is the end of the path.
    pub name_length: u32,
    pub location: &'static Location<'static>,
    /// The `static` itself, for methods that are given a shorter borrow.
    pub this: Option<&'static NodeClass>,
    /// Any of those in `flag`.
    pub flags: u32,
    /// What the parent hands down.
    pub ancestry: &'static Ancestry,
    pub cycles: NodeCycles,
    pub size: NodeSize,
    pub fields: &'static [FieldDeclaration],
    pub details: &'static [Detail],
    /// Each `cdylib` has its own copy of every class, and of this `static`. So this tells whether a
    /// class can be known by its address.
    pub library: &'static u8,
}

static LIBRARY: u8 = 0;

impl Declaration {
    /// A class with no keys.
    pub const EMPTY: Self = Self {
        path: "",
        name_length: 0,
        location: Location::caller(),
        this: None,
        flags: 0,
        ancestry: &Ancestry::OF_NO_PARENT,
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        fields: &[],
        details: &[],
        library: &LIBRARY,
    };
}
