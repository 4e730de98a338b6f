//! Rewrites the expression of a quantity or a dynamic cost: its arithmetic is checked, and each
//! `return` converts its value.

use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprBinary, GenericArgument, Item, Macro, Pat, Token, Type, parse_quote};

use crate::parse::formula::unwrapped;
use crate::syntax::tokens;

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
        let (is_assignment, mut link) = (operator(binary.op).is_some_and(|it| it.1), binary);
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

    fn visit_item_mut(&mut self, _: &mut Item) {}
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
