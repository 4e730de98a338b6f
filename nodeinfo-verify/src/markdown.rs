//! Text as a cell of GitHub's Markdown, which shows as it is, with its links still links.

const LINK_STARTS: [&str; 4] = ["https://", "http://", "ftp://", "www."];

/// One line of a table.
pub(crate) fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escape(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

pub(crate) fn escape(text: &str) -> String {
    let (mut escaped, mut rest, mut is_in_word) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let link = if is_in_word { None } else { link_at(rest) };
        match link {
            Some(link) => push_link(&mut escaped, link),
            None => push_character(&mut escaped, first),
        }
        is_in_word = first.is_alphanumeric();
        rest = &rest[link.map_or(first.len_utf8(), str::len)..];
    }
    escaped
}

fn push_character(escaped: &mut String, character: char) {
    match character {
        '<' => *escaped += "&lt;",
        '>' => *escaped += "&gt;",
        '&' => *escaped += "&amp;",
        '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '$' => escaped.extend(['\\', character]),
        _ => escaped.push(character),
    }
}

/// The address that the text starts with, without the punctuation of the sentence around it.
fn link_at(text: &str) -> Option<&str> {
    let starts_with = |start: &&str| {
        text.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start))
    };
    let start = LINK_STARTS.into_iter().find(starts_with)?;
    let mut depth = 0;
    let ends = |letter: char| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        depth < 0 || letter.is_whitespace() || matches!(letter, '<' | '>' | '"' | '`' | '\\')
    };
    let link = text.split(ends).next()?.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*']);
    (link.len() > start.len()).then_some(link)
}

/// Between angle brackets nothing is an escape, so only a bar, which would end the cell, is
/// changed.
fn push_link(escaped: &mut String, link: &str) {
    let address = link.replace('|', "%7C");
    if link[..1].eq_ignore_ascii_case("w") {
        // `![` would start an image.
        if escaped.ends_with('!') {
            escaped.insert(escaped.len() - 1, '\\');
        }
        escaped.push('[');
        link.chars().for_each(|character| push_character(escaped, character));
        escaped.extend(["](<http://", &address, ">)"]);
    } else {
        escaped.extend(["<", &address, ">"]);
    }
}
