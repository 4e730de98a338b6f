//! Puts the user's expressions into generated code so that they mean what they seem to.
//!
//! In a quantity or a dynamic cost the arithmetic is checked, and each `return` converts its value.

use std::collections::BTreeSet;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{
    BinOp, Expr, ExprBinary, ExprClosure, GenericArgument, Macro, Pat, ReturnType, Token, Type,
    parse_quote, visit_mut,
};

use super::shape;
use crate::model::{Case, Item};
use crate::parse::formula::unwrapped;
use crate::parse::keys;
use crate::parse::value::Dynamic;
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

/// Visits an expression, but for the closures, items and constants in it.
pub struct Rewriter<'a> {
    /// Makes the result of the whole expression from the value that it gives.
    convert: &'a dyn Fn(&Expr) -> TokenStream,
    /// The expression has a `?`, a `return` or an operator that may fail.
    pub leaves_early: bool,
    /// It calls a macro, which may expand to any of those.
    pub has_macro: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(convert: &'a dyn Fn(&Expr) -> TokenStream) -> Self {
        Self { convert, leaves_early: false, has_macro: false }
    }

    /// The call of the runtime crate's `checked!` for an operation. A chain such as `a + b - c` is
    /// one call, so that a long one does not nest deeply.
    fn checked(&mut self, binary: &mut ExprBinary) -> TokenStream {
        let span = tokens::ours(binary.op.span());
        let mut steps = Vec::new();
        let (is_assignment, mut link) =
            (operator(binary.op).is_some_and(|operator| operator.1), binary);
        let first = loop {
            let name = operator(link.op).map(|(name, _)| Ident::new(name, span));
            let operand = self.operand(&mut link.right);
            steps.push(quote!(#name #operand));
            let goes_on = matches!(&*link.left, Expr::Binary(left) if is_checked(left));
            match (&mut *link.left, goes_on) {
                (Expr::Binary(left), true) => link = left,
                (first, _) => break self.operand(first),
            }
        };
        steps.reverse();
        let separator = if is_assignment { quote!(=>) } else { quote!(;) };
        quote_spanned!(span=> __ni::checked!(#first #separator #(#steps),*))
    }

    /// Without its parentheses, which rustc would call needless.
    fn operand(&mut self, operand: &mut Expr) -> TokenStream {
        self.visit_expr_mut(operand);
        unwrapped(operand).to_token_stream()
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        match expression {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::Repeat(repeat) => self.visit_expr_mut(&mut repeat.expr),
            Expr::Binary(binary) if is_checked(binary) => {
                let call = self.checked(binary);
                (*expression, self.leaves_early) = (parse_quote!(#call), true);
            }
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                self.visit_expr_mut(value);
                let converted = (self.convert)(value);
                (*value, self.leaves_early) = (parse_quote!(#converted), true);
            }
            _ => {
                self.leaves_early |= matches!(expression, Expr::Try(_));
                visit_mut::visit_expr_mut(self, expression);
            }
        }
    }

    /// The arguments of a macro are rewritten too, if they are a list of expressions.
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.has_macro = true;
        let parsed = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let Ok(mut arguments) = parsed else {
            return tokens::for_each(call.tokens.clone(), &mut |place| {
                self.leaves_early |= tokens::is_punct(place.token, '?');
            });
        };
        if call.path.segments.last().is_some_and(|last| last.ident != "stringify") {
            let before = mem::take(&mut self.leaves_early);
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            if self.leaves_early {
                call.tokens = arguments.into_token_stream();
            }
            self.leaves_early |= before;
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    fn visit_type_mut(&mut self, _: &mut Type) {}
    fn visit_pat_mut(&mut self, _: &mut Pat) {}
    fn visit_generic_argument_mut(&mut self, _: &mut GenericArgument) {}
}

/// An operation on literals is left as it is. rustc checks it, and it must take its type from its
/// neighbours.
fn is_checked(binary: &ExprBinary) -> bool {
    operator(binary.op).is_some() && !(is_literal(&binary.right) && is_literal(&binary.left))
}

fn is_literal(mut expression: &Expr) -> bool {
    loop {
        expression = match unwrapped(expression) {
            Expr::Binary(binary) if is_literal(&binary.right) => &binary.left,
            Expr::Unary(unary) => &unary.expr,
            other => return matches!(other, Expr::Lit(_)),
        }
    }
}

/// The name of the operator's trait, and whether it assigns.
fn operator(operator: BinOp) -> Option<(&'static str, bool)> {
    Some(match operator {
        BinOp::Add(_) => ("Add", false),
        BinOp::Sub(_) => ("Sub", false),
        BinOp::Mul(_) => ("Mul", false),
        BinOp::Div(_) => ("Div", false),
        BinOp::Rem(_) => ("Rem", false),
        BinOp::Shl(_) => ("Shl", false),
        BinOp::AddAssign(_) => ("AddAssign", true),
        BinOp::SubAssign(_) => ("SubAssign", true),
        BinOp::MulAssign(_) => ("MulAssign", true),
        BinOp::DivAssign(_) => ("DivAssign", true),
        BinOp::RemAssign(_) => ("RemAssign", true),
        BinOp::ShlAssign(_) => ("ShlAssign", true),
        _ => return None,
    })
}
