//! Puts the user's expressions into generated code so that they mean what they seem to.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Member};

use super::shape;
use crate::model::{Case, Field, Item};
use crate::parse::keys;
use crate::syntax::tokens;
use crate::syntax::types;

/// An expression that is evaluated for each node.
pub struct PerNode {
    /// Matches `self`, and binds the fields that the expression names.
    pub pattern: TokenStream,
    /// Statements to put before the expression.
    pub imports: TokenStream,
    pub value: TokenStream,
}

pub fn per_node(case: &Case, expression: &TokenStream) -> PerNode {
    let (mut names, mut in_format_strings) = (BTreeSet::new(), BTreeSet::new());
    tokens::for_each(expression.clone(), &mut |place| {
        names.extend(place.free_name().map(tokens::text));
        let text = format_string(place.token).unwrap_or_default();
        in_format_strings
            .extend(text.split(|c: char| c != '_' && !c.is_alphanumeric()).map(String::from));
    });
    // Only the fields that it names are bound: another may be unaligned, and so cannot be borrowed.
    let is_named = |name: String| names.contains(&name) || in_format_strings.contains(&name);
    let bindings = case.fields.iter().map(|field| (field, binding(field)));
    let bindings: Vec<(&Field, Ident)> =
        bindings.filter(|(_, name)| is_named(tokens::text(name))).collect();

    let mut shared = in_format_strings.clone();
    shared.extend(bindings.iter().map(|(_, name)| tokens::text(name)).chain(["self".into()]));
    let value = tokens::rewrite(keep_precedence(expression.clone()), &mut |place| {
        let is_shared = place.free_name().is_some_and(|name| shared.contains(&tokens::text(name)));
        (is_shared || format_string(place.token).is_some()).then(|| {
            let mut token = place.token.clone();
            token.set_span(tokens::ours(token.span()));
            token.into()
        })
    });
    PerNode { pattern: shape::pattern(case, bindings), imports: imports(expression), value }
}

/// An expression for a class's `static`, unless it depends on a parameter, which has been reported.
pub fn constant(item: &Item, expression: &TokenStream) -> Option<TokenStream> {
    if types::parameter_in(expression, &item.generics).is_some() {
        return None;
    }
    let value =
        types::outside_impl(&keep_precedence(expression.clone()), item.name(), &item.generics);
    let imports = imports(expression);
    Some(if imports.is_empty() { value } else { quote!({ #imports #value }) })
}

fn binding(field: &Field) -> Ident {
    match &field.member {
        Member::Named(name) => tokens::adopt(name),
        Member::Unnamed(index) => {
            format_ident!("_{}", index.index, span = tokens::ours(index.span))
        }
    }
}

/// The text of a literal that may name variables, as `"{x}"` does.
fn format_string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    Some(literal.to_string()).filter(|text| text.contains('{'))
}

/// Imports the levels and input types that the expression names. A name that is called, such as
/// `Value(3)`, is the user's.
fn imports(expression: &TokenStream) -> TokenStream {
    let (mut plain, mut called) = (BTreeSet::new(), BTreeSet::new());
    tokens::for_each(expression.clone(), &mut |place| {
        if let Some(name) =
            place.free_name().map(tokens::text).filter(|name| keys::is_builtin(name))
        {
            if place.is_called() { &mut called } else { &mut plain }.insert(name);
        }
    });
    let names = plain.difference(&called).map(|name| Ident::new(name, Span::call_site()));
    quote!(#(use __ni::#names;)*)
}

/// rustc drops the invisible group around a `$e:expr` from a derive's output, so that `$e * 2` with
/// `1 + 1` would be 3: <https://github.com/rust-lang/rust/issues/67062>.
fn keep_precedence(expression: TokenStream) -> TokenStream {
    tokens::rewrite(expression, &mut |place| {
        let TokenTree::Group(group) = place.token else { return None };
        let needs_parentheses = group.delimiter() == Delimiter::None
            && matches!(
                syn::parse2(group.stream()),
                Ok(Expr::Binary(_)
                    | Expr::Unary(_)
                    | Expr::Cast(_)
                    | Expr::Range(_)
                    | Expr::Reference(_)
                    | Expr::Closure(_))
            );
        needs_parentheses.then(|| {
            Group::new(Delimiter::Parenthesis, keep_precedence(group.stream())).into_token_stream()
        })
    })
}
