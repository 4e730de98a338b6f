//! What only some classes declare, which is kept beside the class so that only those pay for it.

use super::NodeClass;
use super::held::Holdings;
use super::input_type::InputType;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::Term;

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
