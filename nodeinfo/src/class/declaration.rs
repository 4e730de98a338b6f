//! What the macro writes down about one class, and what the class takes from its ancestors.
//!
//! The shape of this data decides much of a user's build time. rustc spends more on checking an
//! expression than on evaluating it, so the macro writes one call with few arguments, and sets the
//! fields that only some classes have beside it. For each `static`, rustc also proves several times
//! that the type has no interior mutability, with a step for each type of reference among its fields.
//! So a new kind of data belongs in a [`Detail`], which is behind one reference.

use core::panic::Location;

use super::checks::check_costs;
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
pub struct Declaration {
    pub(super) path: &'static str,
    pub(crate) location: &'static Location<'static>,
    /// The `static` itself, for methods that are given a shorter borrow.
    pub(super) this: &'static NodeClass,
    pub(super) parent: Option<&'static NodeClass>,
    /// The first ancestors from the root down, and after them [`NO_CLASS`]. rustc would take longer
    /// to validate as many `Option`s.
    pub(super) lineage: [&'static NodeClass; LINEAGE],
    /// How many ancestors there are.
    pub(super) depth: u32,
    /// Any of those in `flag`.
    pub(super) flags: u32,
    /// The flags of all the ancestors together.
    pub(super) inherited_flags: u32,
    pub(super) inherited_usages: InputTypes,
    pub(super) cycles: NodeCycles,
    pub(super) size: NodeSize,
    /// The address of `NO_CLASS`. Each `cdylib` has its own copy of that, as it has of every class, so
    /// this tells whether a class can be known by its address.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a model asks"))]
    pub(crate) library: &'static NodeClass,
}

/// Stands where a class has no ancestor.
pub(super) static NO_CLASS: NodeClass = NodeClass {
    declaration: Declaration {
        path: "",
        location: Location::caller(),
        this: &NO_CLASS,
        parent: None,
        lineage: [&NO_CLASS; LINEAGE],
        depth: 0,
        flags: 0,
        inherited_flags: 0,
        inherited_usages: InputTypes::EMPTY,
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        library: &NO_CLASS,
    },
    own_usages: InputTypes::EMPTY,
    own_fields: &[],
    own_details: &[],
};

/// A class that has no parent. Its location is that of the call.
#[track_caller]
pub const fn root_class(
    this: &'static NodeClass,
    path: &'static str,
    flags: u32,
    cycles: NodeCycles,
    size: NodeSize,
) -> NodeClass {
    let mut class = subclass(this, path, flags, cycles, size, &NO_CLASS);
    class.declaration.parent = None;
    class.declaration.depth = 0;
    class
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
) -> NodeClass {
    if !matches!(cycles, NodeCycles::CYCLES_UNSET) {
        flags |= flag::HAS_CYCLES;
    }
    if !matches!(size, NodeSize::SIZE_UNSET) {
        flags |= flag::HAS_SIZE;
    }
    let above = &parent.declaration;
    let mut lineage = above.lineage;
    if (above.depth as usize) < LINEAGE {
        lineage[above.depth as usize] = parent;
    }
    let class = NodeClass {
        declaration: Declaration {
            path,
            location: Location::caller(),
            this,
            parent: Some(parent),
            lineage,
            depth: above.depth + 1,
            flags,
            inherited_flags: above.flags | above.inherited_flags,
            inherited_usages: parent.own_usages.union(above.inherited_usages),
            cycles,
            size,
            library: &NO_CLASS,
        },
        own_usages: InputTypes::EMPTY,
        own_fields: &[],
        own_details: &[],
    };
    // A class that names dimensions needs its details to be checked, so the macro does that later.
    if (flags | class.declaration.inherited_flags) & (flag::STRICT | flag::ENUM) != 0
        && flags & flag::NAMES_DIMENSIONS == 0
    {
        check_costs(&class);
    }
    class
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
        let mut details = $class.own_details;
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

/// An edge or a property, after its name. A tuple is less for rustc to check than a struct.
pub type FieldDeclaration = (&'static str, FieldRoles);

/// What a field is to its class.
#[derive(Clone, Copy, Debug)]
pub struct FieldRoles {
    /// `None` if it is no input.
    pub input_type: Option<InputType>,
    /// It is a control-flow edge.
    pub is_successor: bool,
    /// Labels show it.
    pub is_property: bool,
}

impl FieldRoles {
    /// A field that is an input of values, and nothing else.
    pub const INPUT: Self = Self { input_type: Some(InputType::Value), ..Self::NONE };
    /// One that is only a successor.
    pub const SUCCESSOR: Self = Self { is_successor: true, ..Self::NONE };
    /// One that is only a property.
    pub const PROPERTY: Self = Self { is_property: true, ..Self::NONE };

    const NONE: Self = Self { input_type: None, is_successor: false, is_property: false };
}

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
