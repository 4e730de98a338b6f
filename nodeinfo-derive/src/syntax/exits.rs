//! Finds the `?`s and `return`s by which an expression leaves early.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Expr;
use syn::parse::{ParseStream, Parser};

use super::tokens::{is_punct, is_word, refill};

/// What an expression has outside the closures and functions in it.
#[derive(Default)]
pub struct Exits {
    pub has_question_mark: bool,
    pub has_return: bool,
    /// A macro may expand to either.
    pub has_macro: bool,
}

impl Exits {
    /// The expression, with `convert` applied to the value of each of its own `return`s.
    pub fn find(
        &mut self,
        expression: TokenStream,
        convert: &dyn Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let tokens: Vec<TokenTree> = expression.into_iter().collect();
        let (mut output, mut index) = (TokenStream::new(), 0);
        while let Some(token) = tokens.get(index) {
            let (before, rest) = (tokens[..index].last(), &tokens[index..]);
            let mut length = 1;
            if let Some(foreign) = own_body_length(before, rest) {
                length = foreign;
                output.extend(rest[..length].iter().cloned());
            } else if let Some(whole @ 2..) = return_length(rest) {
                (self.has_return, length) = (true, whole);
                let value = convert(self.find(rest[1..length].iter().cloned().collect(), convert));
                output.extend(quote!(#token #value));
            } else if let TokenTree::Group(group) = token {
                self.has_macro |= before.is_some_and(|before| is_punct(before, '!'));
                output.extend([refill(group, self.find(group.stream(), convert))]);
            } else {
                self.has_question_mark |= is_punct(token, '?') && before.is_some_and(ends_operand);
                output.extend([token.clone()]);
            }
            index += length;
        }
        output
    }
}

/// The length of the closure, function or `async` block that the tokens start with, if any.
fn own_body_length(before: Option<&TokenTree>, tokens: &[TokenTree]) -> Option<usize> {
    let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    match tokens {
        [word, TokenTree::Ident(_), ..] if is_word(word, "fn") => {
            tokens.iter().position(is_block).map(|body| body + 1)
        }
        [word, ..] if is_word(word, "async") => expression_length(tokens),
        // The second bar of `a || b` starts no closure either.
        [bar, ..]
            if is_punct(bar, '|')
                && !before.is_some_and(|it| ends_operand(it) || is_punct(it, '|')) =>
        {
            expression_length(tokens)
        }
        _ => None,
    }
}

fn return_length(tokens: &[TokenTree]) -> Option<usize> {
    if is_word(&tokens[0], "return") { expression_length(tokens) } else { None }
}

fn ends_operand(token: &TokenTree) -> bool {
    match token {
        TokenTree::Punct(punct) => punct.as_char() == '?',
        _ => !["move", "return", "break"].iter().any(|word| is_word(token, word)),
    }
}

fn expression_length(tokens: &[TokenTree]) -> Option<usize> {
    let left_over = |input: ParseStream| {
        input.parse::<Expr>()?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let left_over = left_over.parse2(tokens.iter().cloned().collect()).ok()?;
    tokens.len().checked_sub(left_over).filter(|length| *length > 0)
}
