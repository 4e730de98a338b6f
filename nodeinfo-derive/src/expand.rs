//! The derive, from start to end: parse, validate, emit.

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::emit;
use crate::errors::Errors;
use crate::model::read;
use crate::model::validate;
use crate::parse::attr;
use crate::syntax::{fragments, nesting};

pub fn derive(item: TokenStream) -> TokenStream {
    if let Some(span) = nesting::too_deep(item.clone()) {
        return syn::Error::new(span, nesting::message()).into_compile_error();
    }
    let input: DeriveInput = match syn::parse2(fragments::protect(item)) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    // A qualified attribute is a macro call that is still to come, and it puts this derive back.
    if input.attrs.iter().any(attr::is_qualified) {
        return TokenStream::new();
    }
    let mut errors = Errors::default();
    let item = read::item(input, &mut errors);
    validate::check(&item, &mut errors);
    // The impls are emitted after an error too, so that uses of the node add no errors.
    let mut output = emit::item(&item, !errors.is_empty());
    output.extend(errors.into_tokens());
    output
}
