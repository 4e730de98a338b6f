//! An expression that is evaluated for each node.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, ExprReturn, ReturnType, Stmt};

pub struct Dynamic {
    pub tokens: TokenStream,
    pub is_closure: bool,
    /// For a closure that does not say what it returns: all up to its body, and its body.
    pub closure_parts: Option<(TokenStream, TokenStream)>,
}

impl From<Expr> for Dynamic {
    fn from(expression: Expr) -> Self {
        let is_closure = matches!(expression, Expr::Closure(_));
        let (tokens, closure_parts) = match expression {
            Expr::Closure(mut closure) if matches!(closure.output, ReturnType::Default) => {
                let tokens = closure.to_token_stream();
                let body =
                    std::mem::replace(&mut *closure.body, Expr::Verbatim(TokenStream::new()));
                let head = closure.into_token_stream();
                (tokens, Some((head, without_last_return(body).into_token_stream())))
            }
            other => (without_last_return(other).into_token_stream(), None),
        };
        Self { tokens, is_closure, closure_parts }
    }
}

/// `{ ..; value }` for `{ ..; return value; }`, which would have no type.
fn without_last_return(expression: Expr) -> Expr {
    match expression {
        Expr::Return(ExprReturn { expr: Some(value), .. }) => *value,
        Expr::Block(mut block) => {
            if let Some(last) = block.block.stmts.last_mut() {
                if let Stmt::Expr(Expr::Return(ExprReturn { expr: Some(value), .. }), _) = last {
                    *last = Stmt::Expr((**value).clone(), None);
                }
            }
            Expr::Block(block)
        }
        other => other,
    }
}
