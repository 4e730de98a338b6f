//! A node class: what its attribute declares, and what follows from its ancestors.

mod build;
pub(crate) mod checks;
pub(crate) mod declaration;
pub(crate) mod field;
pub(crate) mod input_type;
#[cfg(feature = "alloc")]
pub(crate) mod names;

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::panic::Location;
use core::{fmt, iter, ptr};

use self::declaration::Declaration;
use self::field::Field;
use crate::class::input_type::{InputType, InputTypes};
use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::text::const_text;

/// How many classes from the root down [`NodeClass::is_subclass_of`] finds without a walk.
const LINEAGE: usize = 8;

/// What is known of a kind of node without having one: its name, parent, costs and fields.
///
/// [`#[node_info]`](macro@crate::node_info) emits one `static` class for each struct, enum and
/// variant. Reach it through [`NodeType::TYPE`](crate::NodeType::TYPE) or
/// [`NodeInfo::node_class`](crate::NodeInfo::node_class).
///
/// Classes compare and hash by identity, and sort by path, then location.
pub struct NodeClass {
    pub(crate) declared: Declaration,
    /// The `static` itself, for methods that are given a shorter borrow.
    this: &'static NodeClass,
    location: &'static Location<'static>,
    resolved: Resolved,
}

/// What a class hands down to its children, for them to amend.
#[derive(Clone, Copy)]
struct Resolved {
    cycles: Costing,
    size: Costing,
    /// One more than the number of ancestors.
    chain_length: usize,
    /// The start of the chain from the root down to the class.
    lineage: [Option<&'static NodeClass>; LINEAGE],
}

/// How a class comes by one of its two costs.
#[derive(Clone, Copy, Debug)]
pub struct Costing {
    /// The cost, inherited if need be.
    pub cost: Cost,
    /// The class that declares it.
    pub origin: Option<&'static NodeClass>,
    /// Whether nodes work out a figure of their own.
    pub is_dynamic: bool,
    /// The filter bits of the classes from this one up to the origin: those for which a model's
    /// entry would apply.
    pub(crate) reach: u64,
}

impl NodeClass {
    /// The name of the type or variant: `DivNode`, `Op::Call`.
    pub const fn name(&self) -> &'static str {
        self.declared.name
    }

    /// The name with its crate and modules: `my_ir::arith::DivNode`.
    pub const fn path(&self) -> &'static str {
        self.declared.path
    }

    /// The `short_name` key, else the type's or variant's name less a trailing `Node`.
    pub const fn short_name(&self) -> &'static str {
        self.declared.short_name
    }

    /// The `name_template` key, else `""`. It is not inherited.
    pub const fn name_template(&self) -> &'static str {
        self.declared.name_template
    }

    /// Where the name of the type or variant is written.
    pub const fn location(&self) -> &'static Location<'static> {
        self.location
    }

    /// Whether the class is exempt from the cost check. An enum's own class always is.
    #[inline]
    pub const fn is_abstract(&self) -> bool {
        self.declared.is_abstract
    }

    /// The class that this one inherits from.
    #[inline]
    pub const fn parent(&self) -> Option<&'static NodeClass> {
        self.declared.parent
    }

    /// The parent, its parent and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = &'static NodeClass> + Clone + use<> {
        iter::successors(self.parent(), |class| class.parent())
    }

    /// Whether this class is `other` or below it.
    ///
    /// Takes constant time if `other` has fewer than eight ancestors; otherwise it walks up.
    #[inline]
    pub fn is_subclass_of(&self, other: &NodeClass) -> bool {
        match self.resolved.lineage.get(other.resolved.chain_length - 1) {
            Some(class) => *class == Some(other),
            None => self == other || self.ancestors().any(|ancestor| ancestor == other),
        }
    }

    /// The classes of an enum's variants, in order. A transparent variant has none.
    #[inline]
    pub fn variants(&self) -> impl ExactSizeIterator<Item = &'static NodeClass> + Clone + use<> {
        self.declared.variants.iter().copied()
    }

    /// The class of the variant of that name: `Op::TYPE.variant("Call")`.
    ///
    /// This searches, so keep the result in a `const` where speed matters.
    ///
    /// # Panics
    ///
    /// If there is no such variant, or it is transparent. In a `const` that is a compile error.
    #[track_caller]
    pub const fn variant(&self, name: &str) -> &'static NodeClass {
        let mut variants = self.declared.variants;
        while let [variant, rest @ ..] = variants {
            if const_text::equal(variant.name().split_at(self.name().len() + "::".len()).1, name) {
                return variant;
            }
            variants = rest;
        }
        const_text::fail(&[
            "`",
            self.name(),
            "` has no variant `",
            name,
            "` with a class of its own",
        ])
    }

    /// The edges and properties, inherited ones first.
    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone + use<> {
        let chain = iter::once(self.this).chain(self.ancestors());
        let root_first =
            (0..self.resolved.chain_length).rev().filter_map(move |up| chain.clone().nth(up));
        root_first.flat_map(|class| {
            (0..class.declared.fields.len()).map(|index| Field::new(class, index))
        })
    }

    /// The usage types that this class and its ancestors declare.
    ///
    /// A node may allow more; see [`NodeInfo::allows_usage`](crate::NodeInfo::allows_usage).
    pub const fn allowed_usage_types(&self) -> InputTypes {
        let (mut types, mut next) = (InputTypes::EMPTY, Some(self));
        while let Some(class) = next {
            if let Some(own) = class.declared.allowed_usage_types {
                types = types.with(own);
            }
            next = class.parent();
        }
        types
    }

    #[doc(hidden)]
    #[inline]
    pub const fn __costing(&self, metric: Metric) -> &Costing {
        match metric {
            Metric::Cycles => &self.resolved.cycles,
            Metric::Size => &self.resolved.size,
        }
    }

    /// Whether the class itself writes `UNKNOWN`, with no rationale.
    #[doc(hidden)]
    pub fn __is_unexplained(&self, metric: Metric) -> bool {
        self.declared.cost(metric) == Cost::UNKNOWN
            && self.declared.rationale(metric).trim().is_empty()
    }

    #[doc(hidden)]
    pub const fn __rationale(&self, metric: Metric) -> &'static str {
        match (self.declared.rationale(metric), self.__costing(metric).origin) {
            (own, Some(origin)) if own.is_empty() => origin.declared.rationale(metric),
            (own, _) => own,
        }
    }

    pub(crate) fn allows_usage(&self, ty: InputType) -> bool {
        let root = &self.resolved.lineage[0].unwrap_or(self).declared;
        let root_names_usages = root.allowed_usage_types.is_some() || root.dynamic_usage_types;
        (ty == InputType::Value && !root_names_usages) || self.allowed_usage_types().contains(ty)
    }
}

macro_rules! cost_getters {
    ($unit:ident, $metric:ident: $cost:ident, $declared:ident, $origin:ident, $rationale:ident) => {
        impl NodeClass {
            #[doc = concat!("The ", stringify!($cost), " of the nearest class that declares any, else `UNSET`.")]
            ///
            /// Where the cost is dynamic, this is the figure that nodes fall back on.
            #[inline]
            pub const fn $cost(&self) -> $unit {
                $unit(self.__costing(Metric::$metric).cost)
            }

            #[doc = concat!("The ", stringify!($cost), " that this class itself declares, else `UNSET`.")]
            ///
            /// A dynamic cost with no figure beside it declares `UNKNOWN`.
            pub const fn $declared(&self) -> $unit {
                if self.declared.declares(Metric::$metric) { self.$cost() } else { $unit(Cost::UNSET) }
            }

            #[doc = concat!("The class that declares this one's ", stringify!($cost), ": itself or an ancestor.")]
            pub const fn $origin(&self) -> Option<&'static NodeClass> {
                self.__costing(Metric::$metric).origin
            }

            #[doc = concat!("The class's own `", stringify!($rationale), "`, else the origin's, else `\"\"`.")]
            pub const fn $rationale(&self) -> &'static str {
                self.__rationale(Metric::$metric)
            }
        }
    };
}

cost_getters!(NodeCycles, Cycles: cycles, declared_cycles, cycles_origin, cycles_rationale);
cost_getters!(NodeSize, Size: size, declared_size, size_origin, size_rationale);

impl PartialEq for NodeClass {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for NodeClass {}

impl Hash for NodeClass {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self, state);
    }
}

impl Ord for NodeClass {
    fn cmp(&self, other: &Self) -> Ordering {
        // The address only parts classes that one macro call declares under one name.
        let place = |class: &Self| (class.location, ptr::from_ref(class));
        self.path().cmp(other.path()).then_with(|| place(self).cmp(&place(other)))
    }
}

impl PartialOrd for NodeClass {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Prints the name.
impl fmt::Display for NodeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for NodeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodeClass({})", self.path())
    }
}
