//! What the macro writes down about one class, and what the class hands down to its children.
//!
//! A declaration is a plain struct expression, since rustc interprets a `const fn` at some thousands of
//! instructions a statement. What only some classes declare is kept beside it, so that only those pay
//! for it. What follows from the ancestors is worked out once for each parent.

use core::panic::Location;

use super::field::{InputType, InputTypes};
use super::held::Holdings;
use super::{NodeClass, flag};
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::Term;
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
    /// `allowed_usage_types = [..]`.
    Usages(&'static [InputType]),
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

/// How many classes from the root down [`NodeClass::is_subclass_of`] finds without a walk.
const LINEAGE: usize = 8;

/// What a class hands down. All its children share one.
#[derive(Clone, Copy, Debug)]
pub struct Ancestry {
    pub(super) parent: Option<&'static NodeClass>,
    /// The start of the chain from the root down to the parent.
    pub(super) lineage: [Option<&'static NodeClass>; LINEAGE],
    /// How long that whole chain is.
    pub(super) depth: usize,
    pub(super) has_cycles_and_size: [bool; 2],
    pub(super) usages: InputTypes,
    pub(super) root_names_usages: bool,
    /// The flags that hold for a class and for all below it.
    pub(super) flags: u32,
}

const INHERITED_FLAGS: u32 =
    flag::STRICT | flag::BROKEN | flag::LISTS_DIMENSIONS | flag::NAMES_DIMENSIONS;

impl Ancestry {
    /// What a root starts from, so that no query need test for one.
    pub(super) const OF_NO_PARENT: Self = Self {
        parent: None,
        lineage: [None; LINEAGE],
        depth: 0,
        has_cycles_and_size: [false; 2],
        usages: InputTypes::EMPTY,
        root_names_usages: false,
        flags: 0,
    };

    /// What that class hands down.
    pub const fn of(parent: &'static NodeClass) -> Self {
        let Self { mut lineage, depth, flags, .. } = *parent.0.ancestry;
        if depth < LINEAGE {
            lineage[depth] = Some(parent);
        }
        Self {
            parent: Some(parent),
            lineage,
            depth: depth + 1,
            has_cycles_and_size: parent.has_cycles_and_size(),
            usages: parent.allowed_usage_types(),
            root_names_usages: parent.root_names_usages(),
            flags: flags | parent.0.flags & INHERITED_FLAGS,
        }
    }
}

impl NodeClass {
    /// Whether the topmost class has `allowed_usage_types` or `dynamic_usage_types`.
    #[inline]
    pub(super) const fn root_names_usages(&self) -> bool {
        if self.parent().is_some() {
            return self.0.ancestry.root_names_usages;
        }
        self.has(flag::DYNAMIC_USAGES) || find_detail!(self, Detail::Usages(_) => ()).is_some()
    }
}
