//! A node class: what its attribute declares, and what follows from its ancestors.

pub(crate) mod checks;
pub(crate) mod costs;
pub(crate) mod declaration;
pub(crate) mod field;
pub(crate) mod flag;
pub(crate) mod held;
#[cfg(feature = "alloc")]
pub(crate) mod hierarchy;
#[cfg(feature = "alloc")]
pub(crate) mod layout;
#[cfg(feature = "alloc")]
pub(crate) mod names;
#[cfg(feature = "registry")]
pub(crate) mod source;

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::panic::Location;
use core::{fmt, iter, ptr};

use self::declaration::{Declaration, Detail, FieldDeclaration, Piece, find_detail};
use self::field::{InputType, InputTypes};
use crate::text::const_text;

/// What is known of a kind of node without having one: its name, parent, costs and fields.
///
/// [`#[node_info]`](macro@crate::node_info) emits one `static` class for each struct, enum and
/// variant. Reach it through [`NodeType::TYPE`](crate::NodeType::TYPE) or
/// [`NodeInfo::node_class`](crate::NodeInfo::node_class).
///
/// Classes compare by identity, and sort by path, then location. They hash by path, and so alike in
/// every run.
pub struct NodeClass {
    #[doc(hidden)]
    pub declaration: Declaration,
    #[doc(hidden)]
    pub own_usages: InputTypes,
    #[doc(hidden)]
    pub own_fields: &'static [FieldDeclaration],
    #[doc(hidden)]
    pub own_details: &'static [Detail],
}

impl NodeClass {
    /// The name of the type or variant: `DivNode`, `Op::Call`.
    pub const fn name(&self) -> &'static str {
        self.end_of_path(if self.has(flag::VARIANT) { 2 } else { 1 })
    }

    /// The name with its crate and modules: `my_ir::arith::DivNode`.
    pub const fn path(&self) -> &'static str {
        self.declaration.path
    }

    /// The `short_name` key, else the type's or variant's name less a trailing `Node`.
    pub const fn short_name(&self) -> &'static str {
        match (find_detail!(self, Detail::ShortName(name) => *name), self.own_name().as_bytes()) {
            (Some(name), _) => name,
            (None, [stem @ .., b'N', b'o', b'd', b'e']) if !stem.is_empty() => {
                const_text::from_bytes(stem)
            }
            (None, _) => self.own_name(),
        }
    }

    /// The `name_template` key, else `""`. It is not inherited.
    pub const fn name_template(&self) -> &'static str {
        self.template().0
    }

    /// Where the name of the type or variant is written.
    pub const fn location(&self) -> &'static Location<'static> {
        self.declaration.location
    }

    /// Whether the class is exempt from the cost check. An enum's own class always is.
    #[inline]
    pub const fn is_abstract(&self) -> bool {
        self.has(flag::ABSTRACT)
    }

    /// Whether this is a transparent struct or variant, or an enum that has one: its values may be
    /// nodes of other types' classes.
    #[inline]
    pub const fn holds_nodes(&self) -> bool {
        self.has(flag::HOLDS_NODES)
    }

    /// Whether this only stands in for a transparent struct or variant, to tell its name, place and
    /// fields. No node has such a class; a `Hierarchy` lists them.
    #[inline]
    #[cfg(feature = "alloc")]
    pub(crate) const fn is_wrapper(&self) -> bool {
        self.has(flag::TRANSPARENT)
    }

    /// Whether this is the class of an enum, apart from its variants.
    #[inline]
    pub(crate) const fn is_enum(&self) -> bool {
        self.has(flag::ENUM)
    }

    /// The class that this one inherits from.
    #[inline]
    pub const fn parent(&self) -> Option<&'static NodeClass> {
        self.declaration.parent
    }

    /// The parent, if this class's nodes hold a value of it in a `parent` field.
    pub(crate) const fn held_parent(&self) -> Option<&'static NodeClass> {
        if self.is_in_its_enum() || self.has(flag::EXTENDS) { None } else { self.parent() }
    }

    /// Whether this is a variant whose parent is its enum.
    pub(crate) const fn is_in_its_enum(&self) -> bool {
        self.has(flag::VARIANT) && !self.has(flag::LEAVES_ITS_ENUM)
    }

    /// The parent, its parent and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = &'static NodeClass> + Clone + use<> {
        iter::successors(self.parent(), |class| class.parent())
    }

    /// Whether this class is `other` or below it.
    ///
    /// Takes constant time if `other` has fewer than eight ancestors; otherwise it walks up.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch here is often mispredicted")]
    pub fn is_subclass_of(&self, other: &NodeClass) -> bool {
        let Some(&ancestor) = self.declaration.lineage.get(other.depth()) else {
            return self == other || self.is_far_below(other);
        };
        (ancestor == other) | (self == other)
    }

    #[cold]
    fn is_far_below(&self, other: &NodeClass) -> bool {
        self.ancestors().any(|ancestor| ancestor == other)
    }

    /// The classes of an enum's variants, in order. A transparent variant has none.
    #[inline]
    pub fn variants(&self) -> impl ExactSizeIterator<Item = &'static NodeClass> + Clone + use<> {
        self.variant_list().iter().copied()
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
        let mut variants = self.variant_list();
        while let [variant, rest @ ..] = variants {
            if const_text::equal(variant.own_name(), name) {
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

    /// The usage types that this class and its ancestors declare.
    ///
    /// A node may allow more; see [`NodeInfo::allows_usage`](crate::NodeInfo::allows_usage).
    pub const fn allowed_usage_types(&self) -> InputTypes {
        self.own_usages.union(self.declaration.inherited_usages)
    }

    pub(crate) fn allows_usage(&self, ty: InputType) -> bool {
        (ty == InputType::Value && !self.has_or_inherits(flag::ROOT_NAMES_USAGES))
            || self.allowed_usage_types().contains(ty)
    }

    /// Whether the class has any of those flags.
    #[inline]
    pub(crate) const fn has(&self, flags: u32) -> bool {
        self.declaration.flags & flags != 0
    }

    #[inline]
    const fn has_or_inherits(&self, flags: u32) -> bool {
        (self.declaration.flags | self.declaration.inherited_flags) & flags != 0
    }

    /// How many ancestors the class has.
    #[inline]
    pub(crate) const fn depth(&self) -> usize {
        self.declaration.depth as usize
    }

    /// A number that is the same for all the classes of one executable or `cdylib`, and is not 0.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn library(&self) -> usize {
        ptr::from_ref(self.declaration.library).addr()
    }

    /// That of the classes beside this code.
    #[cfg(feature = "alloc")]
    pub(crate) fn own_library() -> usize {
        declaration::NO_CLASS.library()
    }

    /// The class and then its ancestors.
    pub(crate) fn chain(&self) -> impl Iterator<Item = &'static NodeClass> + Clone + use<> {
        iter::successors(Some(self.declaration.this), |class| class.parent())
    }

    /// The name of the type or variant, without that of its enum.
    const fn own_name(&self) -> &'static str {
        self.end_of_path(1)
    }

    /// That many of the path's last segments.
    const fn end_of_path(&self, mut segments: usize) -> &'static str {
        let mut before = self.path().as_bytes();
        while let [rest @ .., _] = before {
            if let [.., b':', b':'] = before {
                segments -= 1;
                if segments == 0 {
                    break;
                }
            }
            before = rest;
        }
        const_text::tail(self.path(), before.len())
    }

    pub(crate) const fn template(&self) -> (&'static str, &'static [Piece]) {
        match find_detail!(self, Detail::NameTemplate(text, pieces) => (*text, *pieces)) {
            Some(template) => template,
            None => ("", &[]),
        }
    }

    #[inline]
    pub(crate) const fn variant_list(&self) -> &'static [&'static NodeClass] {
        if self.has(flag::ENUM) {
            if let Some(variants) = find_detail!(self, Detail::Variants(variants) => *variants) {
                return variants;
            }
        }
        &[]
    }
}

impl PartialEq for NodeClass {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for NodeClass {}

impl Hash for NodeClass {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path().hash(state);
    }
}

impl Ord for NodeClass {
    fn cmp(&self, other: &Self) -> Ordering {
        // The address only parts classes that one macro call declares under one name.
        let place = |class: &Self| (class.location(), ptr::from_ref(class));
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
