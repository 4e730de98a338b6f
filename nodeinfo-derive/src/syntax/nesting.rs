//! The limit on nesting. `syn` and this macro recurse on what they read, and would overflow rustc's
//! stack where rustc itself does not.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// How many brackets, prefix operators and type arguments may stand inside each other.
const DEEPEST: usize = 256;

/// So many operators or calls in one chain, as in `a + b + c`, count as one level.
const LINKS_PER_LEVEL: usize = 8;

pub fn message() -> String {
    format!(
        "this is nested more than {DEEPEST} deep, or chains more than {} operators, which \
         `#[node_info]` does not read; move it into a function, a constant or a type alias",
        DEEPEST * LINKS_PER_LEVEL
    )
}

/// Where the tokens pass the limit, if they do. Attributes inside them are not looked at.
pub fn too_deep(tokens: TokenStream) -> Option<Span> {
    let mut open = vec![(tokens.into_iter(), Level::default())];
    while let Some((rest, level)) = open.last_mut() {
        let Some(token) = rest.next() else {
            open.pop();
            continue;
        };
        let is_attribute = level.last == Last::Hash;
        level.pass(&token);
        let depth = level.depth();
        if depth > DEEPEST * LINKS_PER_LEVEL {
            return Some(token.span());
        }
        if let (TokenTree::Group(group), false) = (token, is_attribute) {
            let outside = depth + LINKS_PER_LEVEL;
            open.push((group.stream().into_iter(), Level { outside, ..Level::default() }));
        }
    }
    None
}

/// How deep a parser would be at some token of one group, in links.
#[derive(Default)]
struct Level {
    outside: usize,
    /// Since the last `,` or `;`.
    links: usize,
    /// Prefix operators that still wait for their operand.
    prefixes: usize,
    /// `<`s that are not closed, which go on past a `,`.
    angles: usize,
    last: Last,
}

#[derive(Default, PartialEq)]
enum Last {
    #[default]
    Operator,
    /// The first character of `&&`, `||` or `==`.
    HalfOperator,
    Operand,
    Hash,
}

impl Level {
    fn depth(&self) -> usize {
        self.outside + self.links + (self.prefixes + self.angles) * LINKS_PER_LEVEL
    }

    fn pass(&mut self, token: &TokenTree) {
        let last = std::mem::replace(&mut self.last, Last::Operator);
        match token {
            TokenTree::Punct(punct) => match punct.as_char() {
                '#' => self.last = Last::Hash,
                ';' => (self.links, self.prefixes, self.angles) = (0, 0, 0),
                ',' => (self.links, self.prefixes) = (0, 0),
                '<' => self.angles += 1,
                '>' => self.angles = self.angles.saturating_sub(1),
                ':' | '\'' => {}
                '?' => (self.links, self.last) = (self.links + 1, Last::Operand),
                '&' | '|' | '=' if last == Last::HalfOperator => {}
                binary if last == Last::Operand => {
                    // A bar may also end a closure's parameters, and then its body is still to
                    // come.
                    self.prefixes *= usize::from(binary == '|');
                    (self.links, self.angles) = (self.links + 1, 0);
                    if punct.spacing() == Spacing::Joint {
                        self.last = Last::HalfOperator;
                    }
                }
                '=' => {}
                _ => self.prefixes += 1,
            },
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "return" | "break" | "if" | "match" | "while" => self.prefixes += 1,
                "else" => self.links += 1,
                "mut" => {}
                _ => self.last = Last::Operand,
            },
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                // It ends an `if` or a `match`, and any `<` before it was a comparison.
                (self.prefixes, self.angles) = (self.prefixes.saturating_sub(1), 0);
                self.last = Last::Operand;
            }
            TokenTree::Group(_) => {
                (self.links, self.last) =
                    (self.links + usize::from(last == Last::Operand), Last::Operand);
            }
            TokenTree::Literal(_) => self.last = Last::Operand,
        }
    }
}
