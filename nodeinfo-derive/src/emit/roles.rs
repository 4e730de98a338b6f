//! The two roles of an edge, in the order in which generated pairs have them.

use proc_macro2::TokenStream;
use quote::quote;

use crate::parse::keys::Key;

pub const ROLES: [Key; 2] = [Key::Input, Key::Successor];

/// The pair of accesses to a value that is a handle in that role.
pub fn as_handle(role: Key) -> TokenStream {
    if role == Key::Input {
        quote!((__ni::AsHandle, __ni::NoEdges))
    } else {
        quote!((__ni::NoEdges, __ni::AsHandle))
    }
}
