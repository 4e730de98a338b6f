//! Collects a type's errors, so that one build reports them all.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

#[derive(Default)]
pub struct Errors {
    errors: Vec<syn::Error>,
    has_lost_key: bool,
}

impl Errors {
    pub fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    pub fn at(&mut self, span: Span, message: impl Display) {
        self.push(syn::Error::new(span, message));
    }

    pub fn on(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    /// Reports a key that could not be read.
    pub fn lose_key(&mut self, error: syn::Error) {
        self.has_lost_key = true;
        self.push(error);
    }

    /// Reports that something is missing, unless it may be the key that could not be read.
    pub fn missing(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.unless_key_is_lost(syn::Error::new_spanned(tokens, message));
    }

    pub fn unless_key_is_lost(&mut self, error: syn::Error) {
        if !self.has_lost_key {
            self.push(error);
        }
    }

    pub fn count(&self) -> usize {
        self.errors.len()
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.errors.into_iter().map(syn::Error::into_compile_error).collect()
    }
}
