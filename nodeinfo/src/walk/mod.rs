//! The one walk over a node's handles, from which every `for_each_*` follows.
//!
//! For `struct Branch { condition: Option<Value>, then: Target }`, with `inputs = Value`, the macro
//! writes in short:
//!
//! ```text
//! impl<'a, V, A> Walk<'a, V, A> for Branch
//! where
//!     V: Visit<'a, A::Input, Value>,
//!     A::Entered<Target>: Unpin,
//! {
//!     fn __walk(&'a self, visitor: &mut V, trail: Trail) -> bool {
//!         Items(Handle::new(Role::Input)).walk(&self.condition, visitor, trail.field(&CLASS, 0))
//!             || Probe::<Target>::enter().walk(&self.then, visitor, trail.field(&CLASS, 1))
//!     }
//!     // `__walk_mut` is the same, with `walk_mut`.
//! }
//! ```
//!
//! The macro sees only how a type is written, so it leaves every judgement to rustc:
//!
//! - A [route](routes) leads through a field's containers. It compiles only for the types that it
//!   was built for, so a user's own `Vec` is not taken for the standard one.
//! - A type that the macro does not know is entered, which compiles only if that type has a walk.
//!   The impl assumes no more of its [visitor](visitors) than that it takes the handles which the
//!   type declares, so a part with any other edges is an error too.
//! - What depends on all that a type holds, such as whether it can be rewritten, is asked of its
//!   [contents].
//!
//! Every step gives `true` once the visitor has asked to stop.

#![expect(missing_debug_implementations, reason = "type-level markers, and closures")]

pub(crate) mod container;
pub(crate) mod contents;
pub(crate) mod probe;
pub(crate) mod regions;
pub(crate) mod role;
pub(crate) mod routes;
pub(crate) mod traits;
pub(crate) mod visitors;

use self::contents::Access;
use self::regions::Nested;
use self::role::Trail;
use self::visitors::Visitor;

/// A node or a part whose handles `V` can visit, in the way that `A` describes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked",
    note = "a node needs `inputs = ..`, or `data = []` if it has no edges, and any other type needs `#[node_info(part)]`"
)]
pub trait Walk<'a, V: Visitor<'a>, A: Access>: Nested<'a, V> {
    /// Whether it is a part, which is entered even in a region.
    #[inline(always)]
    fn __is_part(&self) -> bool {
        false
    }

    /// Shows the visitor each handle.
    #[inline]
    fn __walk(&'a self, _: &mut V, _: Trail) -> bool {
        false
    }

    /// Lets the visitor rewrite each handle.
    #[inline]
    fn __walk_mut(&'a mut self, _: &mut V, _: Trail) -> bool {
        false
    }
}

/// A type that can be asked for its handles of type `H`.
pub trait HasHandle<H: ?Sized> {}

/// `HasHandle`, for bounds that would differ only in a lifetime, between which rustc cannot choose.
pub trait Distinctly<H, const DISTINCT: usize> {}

impl<T: HasHandle<H> + ?Sized, H, const DISTINCT: usize> Distinctly<H, DISTINCT> for T {}
