//! The keys of the attribute, and the values that one type, variant or field was given for them.

use std::fmt;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Expr, Path, Type};

use super::cost::{DimensionCost, DimensionValue};
use super::formula::Formula;
use super::pattern::Pattern;
use super::template::Template;
use super::value::{Constant, DimensionName, Dynamic, Fact};
use crate::syntax::tokens;

/// What an attribute is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Struct,
    Enum,
    Variant,
    Field,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Struct => "a struct",
            Self::Enum => "an enum",
            Self::Variant => "a variant",
            Self::Field => "a field",
        })
    }
}

const TYPE: &[Site] = &[Site::Struct, Site::Enum];
const CLASS: &[Site] = &[Site::Struct, Site::Enum, Site::Variant];
const FIELD: &[Site] = &[Site::Field];
const ANY: &[Site] = &[Site::Struct, Site::Enum, Site::Variant, Site::Field];

macro_rules! keys {
    ($($key:ident: $name:literal $example:literal on $sites:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// The key of that name for that site, else one for another site.
            pub fn named(name: &str, site: Site) -> Option<Self> {
                let mut misplaced = None;
                $(if name == $name {
                    if Self::$key.sites().contains(&site) {
                        return Some(Self::$key);
                    }
                    misplaced = Some(Self::$key);
                })*
                misplaced
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }

            /// The key as it might be written, for messages.
            pub fn example(self) -> &'static str {
                match self {
                    $(Self::$key => concat!($name, $example),)*
                }
            }

            pub fn sites(self) -> &'static [Site] {
                match self {
                    $(Self::$key => $sites,)*
                }
            }
        }
    };
}

keys! {
    Cycles: "cycles" " = CYCLES_1" on CLASS,
    Size: "size" " = SIZE_1" on CLASS,
    CyclesRationale: "cycles_rationale" " = \"why\"" on CLASS,
    SizeRationale: "size_rationale" " = \"why\"" on CLASS,
    DynamicCycles: "dynamic_cycles" " = 1 + args.len()" on CLASS,
    DynamicSize: "dynamic_size" " = 1 + args.len()" on CLASS,
    Dimensions: "dimensions" " = [GAS, size]" on CLASS,
    Rationale: "rationale" "(GAS = \"why\")" on CLASS,
    ComputedQuantity: "quantity" "(words = bytes.div_ceil(32))" on CLASS,
    ShortName: "short_name" " = \"Div\"" on CLASS,
    NameTemplate: "name_template" " = \"Div({i#x})\"" on CLASS,
    AllowedUsageTypes: "allowed_usage_types" " = [Value, Guard]" on CLASS,
    DynamicUsageTypes: "dynamic_usage_types" " = is_checked.then_some(Guard)" on CLASS,
    ComputedProperty: "property" "(name = expression)" on CLASS,
    Abstract: "abstract" "" on CLASS,
    Strict: "strict" "" on CLASS,
    Unregistered: "unregistered" "" on CLASS,
    Extends: "extends" " = Parent" on ANY,
    Transparent: "transparent" "" on ANY,
    Context: "context" " = Function" on TYPE,
    Inputs: "inputs" " = Value" on TYPE,
    Successors: "successors" " = Block" on TYPE,
    Data: "data" " = [Type, Span]" on TYPE,
    Handles: "handles" " = [Type, Global]" on TYPE,
    Part: "part" "" on TYPE,
    Container: "container" "" on TYPE,
    ContainerMut: "container_mut" "" on TYPE,
    FromType: "from" " = Operator" on &[Site::Enum],
    FromPattern: "from" " = Nop | Block { .. }" on &[Site::Variant],
    Crate: "crate" " = path::to::nodeinfo" on TYPE,
    Variant: "variant" "(Name, cycles = CYCLES_1)" on &[Site::Enum],
    Facts: "facts" "(effect: Effect, is_terminator: bool = false)" on &[Site::Enum],
    Parent: "parent" "" on FIELD,
    Input: "input" " = Guard" on FIELD,
    Successor: "successor" "" on FIELD,
    Output: "output" "" on FIELD,
    Region: "region" "" on FIELD,
    Property: "property" "" on FIELD,
    Quantity: "quantity" "" on FIELD,
    Each: "each" "" on FIELD,
    Skip: "skip" "" on FIELD,
}

impl Key {
    /// Whether the key describes a class, which a transparent struct or variant does not have.
    pub fn needs_class(self) -> bool {
        matches!(
            self,
            Self::Cycles
                | Self::Size
                | Self::CyclesRationale
                | Self::SizeRationale
                | Self::Dimensions
                | Self::Rationale
                | Self::ShortName
                | Self::NameTemplate
                | Self::AllowedUsageTypes
                | Self::Abstract
                | Self::Strict
                | Self::Extends
        )
    }

    /// Whether the key is about edges, and so may stand in a part.
    pub fn suits_part(self) -> bool {
        use Key::{Container, ContainerMut, Crate, Data, Handles, Inputs, Part, Successors};
        self.is_edge_mark()
            || matches!(
                self,
                Part | Container | ContainerMut | Inputs | Successors | Data | Handles | Crate
            )
    }

    /// Whether the key says what the handles in a field are.
    pub fn is_edge_mark(self) -> bool {
        matches!(self, Self::Input | Self::Successor | Self::Output | Self::Each | Self::Skip)
    }

    /// Whether the key decides which impls there are, or for which types.
    pub fn shapes_impls(self) -> bool {
        self.suits_part() || matches!(self, Self::Context | Self::FromType | Self::Facts)
    }

    pub fn is_dynamic_cost(self) -> bool {
        matches!(self, Self::DynamicCycles | Self::DynamicSize)
    }

    pub fn is_usage(self) -> bool {
        matches!(self, Self::AllowedUsageTypes | Self::DynamicUsageTypes)
    }

    /// Whether the key lists things, and so may be given several times.
    pub fn may_repeat(self) -> bool {
        matches!(
            self,
            Self::ComputedProperty
                | Self::ComputedQuantity
                | Self::Rationale
                | Self::Variant
                | Self::Facts
                | Self::Data
                | Self::Handles
        )
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The names that go with cycles, or with size.
pub struct BuiltIn {
    /// Its place in every pair of costs.
    pub index: usize,
    pub key: Key,
    pub rationale_key: Key,
    pub dynamic_key: Key,
    /// Its constant on `Dimension`.
    pub constant: &'static str,
    pub unit: &'static str,
    pub prefix: &'static str,
}

pub const BUILT_INS: [BuiltIn; 2] = [
    BuiltIn {
        index: 0,
        key: Key::Cycles,
        rationale_key: Key::CyclesRationale,
        dynamic_key: Key::DynamicCycles,
        constant: "CYCLES",
        unit: "NodeCycles",
        prefix: "CYCLES_",
    },
    BuiltIn {
        index: 1,
        key: Key::Size,
        rationale_key: Key::SizeRationale,
        dynamic_key: Key::DynamicSize,
        constant: "SIZE",
        unit: "NodeSize",
        prefix: "SIZE_",
    },
];

/// What follows the prefix in the names of its constants.
pub const LEVELS: [&str; 15] = [
    "0", "1", "2", "4", "8", "16", "32", "64", "128", "256", "512", "1024", "UNSET", "UNKNOWN",
    "IGNORED",
];

impl BuiltIn {
    pub fn has_key(&self, key: Key) -> bool {
        [self.key, self.rationale_key, self.dynamic_key].contains(&key)
    }

    pub fn has_constant(&self, name: &str) -> bool {
        name.strip_prefix(self.prefix).is_some_and(|level| LEVELS.contains(&level))
    }
}

pub const INPUT_TYPES: [&str; 9] = [
    "Value",
    "Memory",
    "Condition",
    "State",
    "Guard",
    "Anchor",
    "Association",
    "Extension",
    "Unchecked",
];

/// Whether keys may use that name without importing it.
pub fn is_builtin(name: &str) -> bool {
    INPUT_TYPES.contains(&name) || BUILT_INS.iter().any(|built_in| built_in.has_constant(name))
}

/// The macro cannot import the runtime crate, so it has its own lists of these names.
#[test]
fn the_levels_and_input_types_are_those_of_the_runtime_crate() {
    use std::collections::BTreeSet;

    let api = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/api/nodeinfo.txt");
    let api = std::fs::read_to_string(api).unwrap();
    let names_after = |start: &str| -> BTreeSet<&str> {
        api.lines().filter_map(|line| line.strip_prefix(start)?.split(':').next()).collect()
    };
    assert_eq!(names_after("pub nodeinfo::InputType::"), INPUT_TYPES.into());
    for BuiltIn { unit, prefix, .. } in &BUILT_INS {
        assert_eq!(names_after(&format!("pub const nodeinfo::{unit}::{prefix}")), LEVELS.into());
    }
}

#[test]
fn the_reference_has_an_example_of_every_key() {
    let rows = include_str!("../attribute.md").lines().filter_map(|line| line.strip_prefix("| `"));
    let shown: Vec<_> = rows.filter_map(|row| row.split([' ', '(', '`']).next()).collect();
    let missing: Vec<_> = Key::ALL.iter().filter(|key| !shown.contains(&key.name())).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

/// All the keys on one type, variant or field.
#[derive(Default)]
pub struct Keys {
    /// Each key and where it is written. A key stays here even if its value could not be read.
    pub given: Vec<(Key, Span)>,
    pub costs: [CostKeys; 2],
    pub dimension_costs: Vec<DimensionCost>,
    /// Those for dimensions of the user's.
    pub rationales: Vec<(Path, TokenStream)>,
    pub dimensions: Option<Vec<DimensionName>>,
    /// One with no expression is known only outside the class.
    pub quantities: Vec<(Ident, Option<Dynamic>)>,
    pub short_name: Option<TokenStream>,
    pub template: Option<Template>,
    pub usages: Option<Vec<Constant>>,
    pub dynamic_usages: Option<Dynamic>,
    pub properties: Vec<(Ident, Dynamic)>,
    pub extends: Option<Box<Type>>,
    pub context: Option<Box<Type>>,
    pub inputs: Option<Box<Type>>,
    pub successors: Option<Box<Type>>,
    pub data: Option<Vec<Type>>,
    pub handles: Option<Vec<Type>>,
    /// An enum's `from`.
    pub mirrored: Option<Box<Type>>,
    /// A variant's `from`.
    pub pattern: Option<Box<Pattern>>,
    pub crate_path: Option<Path>,
    /// The keys of each `variant(A | B, ..)`, not yet read.
    pub variants: Vec<(Vec<Ident>, TokenStream)>,
    pub input_type: Option<Constant>,
    /// An enum's `facts`.
    pub facts: Vec<Fact>,
    /// On a variant, each fact of its enum by name, with the value that the variant gives it.
    pub fact_values: Vec<(String, Option<Expr>)>,
}

/// The keys for cycles, or for size.
#[derive(Default)]
pub struct CostKeys {
    pub fixed: Option<Constant>,
    pub formula: Option<Formula>,
    pub rationale: Option<TokenStream>,
    pub dynamic: Option<Dynamic>,
}

impl Keys {
    pub fn span_of(&self, key: Key) -> Option<Span> {
        // A plain loop: macros are built without optimization, and this is the commonest call.
        for &(given, span) in self.given.as_slice() {
            if given as u8 == key as u8 {
                return Some(span);
            }
        }
        None
    }

    /// Whether a key says that each field must be a handle, a part, a node or data.
    pub fn accounts_for_fields(&self) -> bool {
        self.is_part()
            || [Key::Inputs, Key::Successors, Key::Handles, Key::Data]
                .into_iter()
                .any(|key| self.has(key))
    }

    /// Whether the type has handles and no class.
    pub fn is_part(&self) -> bool {
        self.has(Key::Part) || self.is_container()
    }

    /// Whether it is a part whose handles are reached by the user's own code.
    pub fn is_container(&self) -> bool {
        self.has(Key::Container) || self.has(Key::ContainerMut)
    }

    pub fn has(&self, key: Key) -> bool {
        self.span_of(key).is_some()
    }

    /// The cost whose key is written as that path is.
    pub fn cost_in(&self, dimension: &Path) -> Option<&DimensionValue> {
        fn names(path: &Path) -> impl Iterator<Item = &Ident> {
            path.segments.iter().map(|segment| &segment.ident)
        }

        self.dimension_costs
            .iter()
            .find(|cost| names(&cost.key).eq(names(dimension)))
            .map(|cost| &cost.value)
    }

    pub fn value_of(&self, fact: &Fact) -> Option<&Expr> {
        let name = tokens::text(&fact.name);
        self.fact_values.iter().find(|(given, _)| *given == name)?.1.as_ref()
    }

    /// Every formula, in any dimension.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_dimensions = self.dimension_costs.iter().filter_map(|cost| match &cost.value {
            DimensionValue::Formula(formula) => Some(formula),
            _ => None,
        });
        self.costs.iter().filter_map(|cost| cost.formula.as_ref()).chain(of_dimensions)
    }
}
