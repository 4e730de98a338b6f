//! Puts the user's expressions into generated code so that they mean what they seem to.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprClosure, ReturnType};

use super::operators::Rewriter;
use super::shape;
use crate::model::{Case, Item};
use crate::parse::dynamic::Dynamic;
use crate::parse::formula::unwrapped;
use crate::parse::keys;
use crate::syntax::{generics, tokens};

/// An expression that is evaluated for each node.
pub struct PerNode {
    /// Matches `self`, and binds the fields that the expression names.
    pub pattern: TokenStream,
    /// Statements to put before the expression.
    pub prelude: TokenStream,
    pub value: TokenStream,
}

/// A field is bound once under a hidden name, and again with the hygiene of each place that names
/// it. So it is seen from every layer of `macro_rules!`, and a macro's own local hides it only from
/// that macro.
pub fn per_node(case: &Case, expression: &TokenStream) -> PerNode {
    let value = tokens::rewrite(expression.clone(), &mut |place| {
        let names_self = place.free_name().is_some_and(|name| name == "self")
            || format_string(place.token).is_some_and(|text| text.contains("{self"));
        names_self.then(|| {
            let mut token = place.token.clone();
            token.set_span(tokens::ours(token.span()));
            token.into()
        })
    });
    let mut uses: Vec<(String, Span)> = Vec::new();
    tokens::for_each(value.clone(), &mut |place| {
        uses.extend(place.free_name().map(|name| (tokens::text(name), name.span())));
        let text = format_string(place.token).unwrap_or_default();
        let words = text.split(|letter: char| letter != '_' && !letter.is_alphanumeric());
        uses.extend(words.map(|word| (word.into(), place.token.span())));
    });
    // Only the fields that it names are bound: another may be unaligned, and so cannot be borrowed.
    let (mut bindings, mut prelude) = (Vec::new(), imports(expression));
    for field in &case.fields {
        let variable = field.variable();
        let mut places = uses.iter().filter(|(name, _)| *name == variable).peekable();
        let Some((_, first)) = places.peek() else { continue };
        let hidden = format_ident!("__field{}", bindings.len(), span = tokens::ours(*first));
        for (_, span) in places {
            let name = Ident::new_raw(&variable, *span);
            prelude.extend(quote!(let #name = #hidden; let _ = #name;));
        }
        bindings.push((field, hidden));
    }
    PerNode { pattern: shape::pattern(case, bindings), prelude, value }
}

/// A [`PerNode`] whose value is a `Count`, by that method of the runtime crate's `Dynamic`. Its
/// arithmetic is checked, and a closure is called with `__context`.
pub fn counted(case: &Case, dynamic: &Dynamic, method: &TokenStream) -> PerNode {
    let (closure, mut body) = match &dynamic.expression {
        Expr::Closure(closure) => (Some(closure), (*closure.body).clone()),
        plain => (None, plain.clone()),
    };
    // A closure that may leave early gives what `convert` does, so its own type moves to its values.
    let output = closure.map(|closure| &closure.output);
    let convert = |value: &Expr| match (unwrapped(value), output) {
        // It has no type to convert.
        (Expr::Path(path), _) if path.path.is_ident("None") => quote!(__ni::None),
        (_, Some(ReturnType::Type(_, ty))) => {
            quote!(__ni::Some(__ni::Dynamic::#method(__ni::identity::<#ty>(#value))))
        }
        _ => quote!(__ni::Some(__ni::Dynamic::#method(#value))),
    };
    let mut rewriter = Rewriter::new(&convert);
    rewriter.visit_expr_mut(&mut body);
    let leaves_early = rewriter.leaves_early || rewriter.has_macro && closure.is_none();
    let written = match (closure, convert(&body)) {
        _ if !leaves_early => dynamic.tokens.clone(),
        (Some(ExprClosure { capture, inputs, .. }), body) => quote!(#capture |#inputs| { #body }),
        (None, body) => body,
    };
    let mut per_node = per_node(case, &written);
    let mut value = per_node.value;
    if dynamic.is_closure {
        value = quote!(__ni::apply(__context, #value));
    }
    per_node.value = if leaves_early {
        quote!(__ni::Dynamic::run(|| #value))
    } else {
        quote!(__ni::Dynamic::#method(#value))
    };
    per_node
}

/// An expression for a class's `static`, unless it depends on a parameter, which has been reported.
pub fn constant(item: &Item, expression: &TokenStream) -> Option<TokenStream> {
    if generics::parameter_in(expression, &item.generics).is_some() {
        return None;
    }
    let value = generics::outside_impl(expression, item.name(), &item.generics);
    let imports = imports(expression);
    Some(if imports.is_empty() { value } else { quote!({ #imports #value }) })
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
