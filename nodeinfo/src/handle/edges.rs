//! The walks over inputs and successors, for a type that has `handles`.

use core::convert::Infallible;

use super::borrower;
use super::lend::{Lend, Rewritable};
use super::role::{Role, Trail};
use crate::edge::walk::{InputRole, Reader, SuccessorRole, Writer};

/// A visitor of edges, which picks them out of all that an `N` lends.
pub trait PicksEdges<N: ?Sized> {
    /// As `Walk::__walk`.
    #[inline]
    fn read(&mut self, _: &N) {}

    /// As `Walk::__walk_mut`.
    #[inline]
    fn write(&mut self, _: &mut N) {}
}

/// The role of an edge, as a value.
pub trait EdgeRole {
    /// The role.
    const ROLE: Role;
}

impl EdgeRole for InputRole {
    const ROLE: Role = Role::Input;
}

impl EdgeRole for SuccessorRole {
    const ROLE: Role = Role::Successor;
}

impl<R: EdgeRole, H: 'static, N: Lend + ?Sized> PicksEdges<N> for Reader<'_, R, H> {
    #[inline(always)]
    fn read(&mut self, node: &N) {
        let mut reader = borrower::reader(|handle, role, field: Option<_>| {
            if let Some(field) = field.filter(|_| role == R::ROLE) {
                (self.0)(handle, field);
            }
            Ok::<(), Infallible>(())
        });
        node.__lend(&mut reader, Trail::START);
    }
}

impl<R: EdgeRole, H: 'static, N: Rewritable + ?Sized> PicksEdges<N> for Writer<'_, R, H> {
    #[inline(always)]
    fn write(&mut self, node: &mut N) {
        let mut writer = borrower::writer(|handle, role, field: Option<_>| {
            if let Some(field) = field.filter(|_| role == R::ROLE) {
                (self.0)(handle, field);
            }
            Ok::<(), Infallible>(())
        });
        node.__lend_mut(&mut writer, Trail::START);
    }
}
