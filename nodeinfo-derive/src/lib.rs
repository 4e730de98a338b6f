//! The macros of `nodeinfo`. Use them through that crate, which re-exports them.

mod attribute;
mod emit;
mod errors;
mod expand;
#[cfg(test)]
mod expansions;
#[cfg(test)]
mod fuzz;
mod model;
mod parse;
mod syntax;

use proc_macro::TokenStream;

#[doc = include_str!("attribute.md")]
///
#[doc = include_str!("rare_cases.md")]
#[proc_macro_attribute]
pub fn node_info(keys: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(&keys.into(), &item.into()).into()
}

/// The derive spelling of [`#[node_info]`](macro@node_info), which lists the keys.
///
/// `#[derive(NodeInfo)]` followed by `#[node_info(..)]` means the same as the attribute alone.
#[proc_macro_derive(NodeInfo, attributes(node_info, __node_info))]
pub fn derive_node_info(item: TokenStream) -> TokenStream {
    expand::derive(item.into()).into()
}
