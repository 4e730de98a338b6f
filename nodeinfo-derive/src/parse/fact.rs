//! One entry of `facts(..)`, such as `const is_terminator: bool = false`.

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Expr, Result, Token, Type};

use super::keys::{Key, Site};
use super::value;
use crate::syntax::tokens;

/// A question that every variant of an enum answers, and that becomes a method.
pub struct Fact {
    pub attributes: Vec<Attribute>,
    pub constness: Option<Token![const]>,
    pub name: Ident,
    pub ty: Type,
    pub default: Option<Expr>,
}

impl Parse for Fact {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let constness = input.parse()?;
        let name = input.call(Ident::parse_any)?;
        let text = tokens::text(&name);
        let fault = |advice: &str| Err(Error::new(name.span(), format!("`{text}` {advice}")));
        if Key::named(&text, Site::Variant).is_some() {
            return fault(
                "is a key of `node_info`, so a fact cannot have that name; choose another",
            );
        } else if value::is_dimension(&name.clone().into()) {
            return fault("would be taken for a dimension; name a fact in lower case");
        } else if syn::parse_str::<Ident>(&name.to_string()).is_err() {
            return fault("is a keyword, so a method cannot have that name; choose another");
        } else if input.parse::<Token![:]>().is_err() {
            return fault(&format!("needs a type, as in `{text}: bool`"));
        }
        let ty = input.parse()?;
        let has_default = input.parse::<Option<Token![=]>>()?.is_some();
        let default = has_default.then(|| input.parse()).transpose()?;
        Ok(Self { attributes, constness, name, ty, default })
    }
}
