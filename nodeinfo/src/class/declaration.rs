//! What the macro writes down about one class, and what the class takes from its ancestors.
//!
//! The shape of this data decides much of a user's build time. rustc spends more on checking an
//! expression than on evaluating it, so the macro writes one call with few arguments, and sets the
//! fields that only some classes have beside it. For each `static`, rustc also proves several times
//! that the type has no interior mutability, with a step for each type of reference among its fields.
//! So a new kind of data belongs in a [`Detail`], which is behind one reference.

use core::panic::Location;

use super::field::{InputType, InputTypes};
use super::held::Holdings;
use super::{NodeClass, flag};
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::Term;
use crate::cost::units::{NodeCycles, NodeSize};

/// How many classes from the root down [`NodeClass::is_subclass_of`] finds without a walk.
const LINEAGE: usize = 8;

/// What every class has.
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
pub struct Declaration {
    pub path: &'static str,
    pub location: &'static Location<'static>,
    /// The `static` itself, for methods that are given a shorter borrow.
    pub this: &'static NodeClass,
    pub parent: Option<&'static NodeClass>,
    /// The first ancestors, from the root down.
    pub lineage: [Option<&'static NodeClass>; LINEAGE],
    /// How many ancestors there are.
    pub depth: usize,
    /// Any of those in `flag`.
    pub flags: u32,
    /// The flags of all the ancestors together.
    pub inherited_flags: u32,
    pub cycles: NodeCycles,
    pub size: NodeSize,
    /// Its own `allowed_usage_types`.
    pub usages: InputTypes,
    /// Those of all the ancestors together.
    pub inherited_usages: InputTypes,
    pub fields: &'static [FieldDeclaration],
    pub details: &'static [Detail],
    /// The address of [`NO_CLASS`]. Each `cdylib` has its own copy of that, as it has of every class,
    /// so this tells whether a class can be known by its address.
    pub library: &'static NodeClass,
}

/// Has nothing to hand down, and so serves to build the classes that have no parent.
pub(super) static NO_CLASS: NodeClass = NodeClass(Declaration {
    path: "",
    location: Location::caller(),
    this: &NO_CLASS,
    parent: None,
    lineage: [None; LINEAGE],
    depth: 0,
    flags: 0,
    inherited_flags: 0,
    cycles: NodeCycles::CYCLES_UNSET,
    size: NodeSize::SIZE_UNSET,
    usages: InputTypes::EMPTY,
    inherited_usages: InputTypes::EMPTY,
    fields: &[],
    details: &[],
    library: &NO_CLASS,
});

/// A class that has no parent. Its location is that of the call.
#[track_caller]
pub const fn root_class(
    this: &'static NodeClass,
    path: &'static str,
    flags: u32,
    cycles: NodeCycles,
    size: NodeSize,
) -> Declaration {
    let below_nothing = subclass(this, path, flags, cycles, size, &NO_CLASS);
    Declaration { parent: None, lineage: [None; LINEAGE], depth: 0, ..below_nothing }
}

/// The same for a class that has one.
#[track_caller]
pub const fn subclass(
    this: &'static NodeClass,
    path: &'static str,
    mut flags: u32,
    cycles: NodeCycles,
    size: NodeSize,
    parent: &'static NodeClass,
) -> Declaration {
    if !matches!(cycles, NodeCycles::CYCLES_UNSET) {
        flags |= flag::HAS_CYCLES;
    }
    if !matches!(size, NodeSize::SIZE_UNSET) {
        flags |= flag::HAS_SIZE;
    }
    let mut lineage = parent.0.lineage;
    if parent.0.depth < LINEAGE {
        lineage[parent.0.depth] = Some(parent);
    }
    Declaration {
        path,
        location: Location::caller(),
        this,
        parent: Some(parent),
        lineage,
        depth: parent.0.depth + 1,
        flags,
        inherited_flags: parent.0.flags | parent.0.inherited_flags,
        cycles,
        size,
        usages: InputTypes::EMPTY,
        inherited_usages: parent.allowed_usage_types(),
        fields: &[],
        details: &[],
        library: &NO_CLASS,
    }
}

/// The value of `allowed_usage_types`.
pub const fn usages(types: &[InputType]) -> InputTypes {
    InputTypes::EMPTY.with(types)
}

/// Something that only some classes declare.
#[derive(Debug)]
pub enum Detail {
    /// A base and terms. Cycles and size are here only if they have terms.
    Cost(Dimension, Cost, &'static [Term<'static>]),
    /// Why the cost in that dimension is what it is.
    Rationale(Dimension, &'static str),
    /// `dimensions = [..]`.
    Dimensions(&'static [Dimension]),
    /// The names of the quantities, wherever they come from.
    Quantities(&'static [&'static str]),
    /// The classes of an enum's variants, but for the transparent ones.
    Variants(&'static [&'static NodeClass]),
    /// The enum of a variant that has another parent, where that enum may list dimensions.
    VariantOf(&'static NodeClass),
    /// Lists the transparent fields.
    Holdings(Holdings),
    /// Lists the fields that hold parts or nodes, but for the `parent` and `transparent` ones.
    Entered(fn(&mut dyn FnMut(EnteredField))),
    /// `short_name = ".."`.
    ShortName(&'static str),
    /// `name_template = ".."`, and the same parsed.
    NameTemplate(&'static str, &'static [Piece]),
    /// A dynamic cost or computed quantity: its key, and the text of its expression.
    Expression(&'static str, &'static str),
    /// The quantities that are only declared, and get their values from elsewhere.
    QuantitiesFromElsewhere(&'static [&'static str]),
}

impl Detail {
    /// The dimension, if this is a cost.
    pub(crate) const fn priced_dimension(&self) -> Option<Dimension> {
        if let Self::Cost(dimension, ..) = self { Some(*dimension) } else { None }
    }
}

/// The value for the first of the class's details that fits the pattern. It works in a `const fn`.
macro_rules! find_detail {
    ($class:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {{
        let mut details = $class.0.details;
        loop {
            match details {
                [] => break None,
                [$pattern, ..] $(if $guard)? => break Some($value),
                [_, rest @ ..] => details = rest,
            }
        }
    }};
}

pub(crate) use find_detail;

/// An edge or a property: its name, its input type, whether it is a successor, and whether a
/// property. A tuple is less for rustc to check than a struct.
pub type FieldDeclaration = (&'static str, Option<InputType>, bool, bool);

/// A field that holds parts or nodes.
#[derive(Clone, Copy, Debug)]
pub struct EnteredField {
    /// With the name of its variant, as `Loop.body`.
    pub name: &'static str,
    /// It is marked `region`.
    pub is_region: bool,
    /// The class of the part or the node, or its stand-in.
    pub class: Option<&'static NodeClass>,
}

/// A part of a name template.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    /// Text that stands for itself.
    Text(&'static str),
    /// `{i#name}`.
    Input(&'static str),
    /// `{p#name}`.
    Property(&'static str),
}
