//! Tokens as text, spaced much as rustfmt would. rustc's own spacing changes between its versions,
//! and this text goes into users' snapshots.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

use super::tokens;

const OPERATORS: &str = "..= <<= >>= :: -> => == != <= >= && || .. += -= *= /= %= ^= &= |= << >>";
const KEYWORDS: &str = "as break dyn else for if impl in let match move mut const return while";

pub fn text(syntax: &impl ToTokens) -> String {
    let mut printer = Printer::default();
    printer.all(show_precedence(syntax.to_token_stream()));
    printer.text
}

/// Puts each fragment that starts with an operator in parentheses, even where it needs none.
fn show_precedence(stream: TokenStream) -> TokenStream {
    tokens::rewrite(stream, &mut |place| {
        let TokenTree::Group(group) = place.token else { return None };
        let has_operator = group.delimiter() == Delimiter::None
            && matches!(syn::parse2(group.stream()), Ok(Expr::Unary(_) | Expr::Reference(_)));
        has_operator.then(|| {
            Group::new(Delimiter::Parenthesis, show_precedence(group.stream())).into_token_stream()
        })
    })
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Printer {
    text: String,
    wants_space: bool,
    after_operand: bool,
    /// The last token was `::`, or a name in camel case, so a `<` opens generic arguments.
    after_type: bool,
    in_parameters: bool,
    open_angles: usize,
}

impl Printer {
    fn all(&mut self, stream: TokenStream) {
        let tokens = tokens::flatten(stream);
        let mut rest = tokens.as_slice();
        while let [token, tail @ ..] = rest {
            let mut tail = tail;
            match token {
                TokenTree::Group(group) => self.group(group.delimiter(), group.stream()),
                TokenTree::Punct(_) => {
                    let operator = self.operator_at(rest);
                    tail = &rest[operator.len()..];
                    self.operator(&operator, matches!(tail, [TokenTree::Group(_), ..]));
                }
                _ => {
                    let word = token.to_string();
                    let is_lifetime = self.text.ends_with('\'');
                    self.push(&word, true, true);
                    self.after_operand =
                        !is_lifetime && !KEYWORDS.split(' ').any(|keyword| keyword == word);
                    self.after_type =
                        word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
                }
            }
            rest = tail;
        }
    }

    fn group(&mut self, delimiter: Delimiter, contents: TokenStream) {
        let mut inner = Self::default();
        inner.all(contents);
        let text = match delimiter {
            Delimiter::Brace if inner.text.is_empty() => "{}".into(),
            Delimiter::Brace => format!("{{ {} }}", inner.text),
            Delimiter::Bracket => format!("[{}]", inner.text),
            _ => format!("({})", inner.text),
        };
        self.push(&text, delimiter == Delimiter::Brace || !self.after_operand, true);
        self.after_operand = true;
    }

    /// The longest operator that the tokens start with.
    fn operator_at(&self, tokens: &[TokenTree]) -> String {
        let mut joined = String::new();
        for token in tokens {
            let TokenTree::Punct(punct) = token else { break };
            joined.push(punct.as_char());
            if punct.spacing() == Spacing::Alone || self.open_angles > 0 && joined == ">" {
                break;
            }
        }
        let known = OPERATORS.split(' ').find(|operator| joined.starts_with(operator));
        known
            .filter(|operator| !(self.after_type && *operator == "<<"))
            .unwrap_or(&joined[..1])
            .into()
    }

    fn operator(&mut self, operator: &str, precedes_group: bool) {
        let (before, after, is_operand) = match operator {
            "," | ";" | ":" => (false, true, false),
            "?" if self.after_operand => (false, true, true),
            "!" if self.after_operand && precedes_group => (false, false, true),
            "." | "::" | ".." | "..=" => (!self.after_operand, false, false),
            "|" if self.in_parameters || !self.after_operand => {
                self.in_parameters = !self.in_parameters;
                (self.in_parameters, !self.in_parameters, false)
            }
            "<" if self.after_type || !self.after_operand => {
                self.open_angles += 1;
                (!self.after_operand, false, false)
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                (false, true, true)
            }
            "-" | "*" | "&" | "&&" | "!" | "?" | "#" if !self.after_operand => (true, false, false),
            "'" => (true, false, false),
            _ => (true, true, false),
        };
        self.push(operator, before, after);
        (self.after_operand, self.after_type) = (is_operand, operator == "::");
    }

    fn push(&mut self, text: &str, allows_space_before: bool, wants_space_after: bool) {
        if self.wants_space && allows_space_before {
            self.text.push(' ');
        }
        self.text += text;
        (self.wants_space, self.after_type) = (wants_space_after, false);
    }
}
