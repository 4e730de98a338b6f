//! Name templates: `"Div({i#x}, {p#signed})"`.

use syn::LitStr;

pub struct Template {
    pub literal: LitStr,
    pub pieces: Vec<Piece>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Input(String),
    Property(String),
}

impl Piece {
    /// The text, or the name in a placeholder.
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Input(text) | Self::Property(text)) = self;
        text
    }
}

impl Template {
    pub fn parse(literal: LitStr) -> syn::Result<Self> {
        match pieces(&literal.value()) {
            Ok(pieces) => Ok(Self { literal, pieces }),
            Err(message) => Err(syn::Error::new(literal.span(), message)),
        }
    }

    /// Each placeholder, once.
    pub fn placeholders(&self) -> impl Iterator<Item = &Piece> {
        let is_first = |(index, piece): &(usize, &Piece)| !self.pieces[..*index].contains(piece);
        let firsts = self.pieces.iter().enumerate().filter(is_first).map(|(_, piece)| piece);
        firsts.filter(|piece| !matches!(piece, Piece::Text(_)))
    }
}

pub fn pieces(template: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some(first) = rest.chars().next() {
        let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if first == '{' && !is_doubled {
            let unclosed = "this template has a `{` that is never closed; write `{{` for a brace";
            let (inside, after) = rest[1..].split_once('}').ok_or(unclosed)?;
            pieces.push(placeholder(inside)?);
            rest = after;
            continue;
        }
        if first == '}' && !is_doubled {
            return Err(
                "this template has a `}` that closes nothing; write `}}` for a brace".into()
            );
        }
        match pieces.last_mut() {
            Some(Piece::Text(text)) => text.push(first),
            _ => pieces.push(Piece::Text(first.into())),
        }
        rest = &rest[first.len_utf8() + usize::from(is_doubled)..];
    }
    Ok(pieces)
}

fn placeholder(inside: &str) -> Result<Piece, String> {
    let malformed = || {
        format!(
            "`{{{inside}}}` is no placeholder; write `{{i#name}}` for an input, `{{p#name}}` for a \
             property, or `{{{{` and `}}}}` for braces"
        )
    };
    let (kind, name) = inside.split_once('#').ok_or_else(malformed)?;
    let name = match name.split_once('/') {
        None => name,
        Some((name, "s" | "m" | "l")) => name,
        Some((_, suffix)) => {
            return Err(format!(
                "`/{suffix}` cannot follow a name; write `/s`, `/m`, `/l` or nothing"
            ));
        }
    };
    let name = name.strip_prefix("r#").unwrap_or(name);
    // Expressions call a tuple field `_0`, so templates take that too.
    let name = name.strip_prefix('_').filter(|index| index.parse::<u32>().is_ok()).unwrap_or(name);
    if name.is_empty() || !name.chars().all(|letter| letter == '_' || letter.is_alphanumeric()) {
        return Err(malformed());
    }
    match kind {
        "i" => Ok(Piece::Input(name.into())),
        "p" => Ok(Piece::Property(name.into())),
        _ => Err(malformed()),
    }
}
