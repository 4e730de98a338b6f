//! An expression that is evaluated for each node.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, ExprReturn, Stmt};

pub struct Dynamic {
    pub expression: Expr,
    pub tokens: TokenStream,
    pub is_closure: bool,
}

impl From<Expr> for Dynamic {
    fn from(mut expression: Expr) -> Self {
        match &mut expression {
            Expr::Closure(closure) => remove_last_return(&mut closure.body),
            other => remove_last_return(other),
        }
        let is_closure = matches!(expression, Expr::Closure(_));
        Self { tokens: expression.to_token_stream(), expression, is_closure }
    }
}

/// Makes `{ ..; value }` of `{ ..; return value; }`, which would have no type.
fn remove_last_return(expression: &mut Expr) {
    match expression {
        Expr::Return(ExprReturn { expr: Some(value), .. }) => *expression = (**value).clone(),
        Expr::Block(block) => {
            if let Some(last) = block.block.stmts.last_mut() {
                if let Stmt::Expr(Expr::Return(ExprReturn { expr: Some(value), .. }), _) = last {
                    *last = Stmt::Expr((**value).clone(), None);
                }
            }
        }
        _ => {}
    }
}
