//! Text as a DOT string that Graphviz accepts, and shows as it is.

use core::fmt::{self, Display, Write};

/// Graphviz refuses a node wider than about 9,000 letters.
const LONGEST_LINE: usize = 1000;

/// It refuses an edge longer than about 4,000 lines of text are tall.
const MOST_LINES: usize = 1000;

/// It refuses a string of over 16 KiB, and this many characters cannot come to that.
const LONGEST_STRING: usize = 1000;

pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, mut width) = (1, 0);
        f.write_char('"')?;
        for (index, (offset, character)) in self.0.char_indices().enumerate() {
            if index > 0 && index % LONGEST_STRING == 0 {
                f.write_str("\" + \"")?;
            }
            if character == '\n' || width >= LONGEST_LINE {
                f.write_str("\\n")?;
                (lines, width) = (lines + 1, 0);
            }
            if lines > MOST_LINES {
                write!(f, "(and {} more bytes)", self.0.len() - offset)?;
                break;
            }
            width += write_character(f, character)?;
        }
        f.write_char('"')
    }
}

/// Gives how many letters Graphviz will show.
fn write_character(f: &mut fmt::Formatter<'_>, character: char) -> Result<usize, fmt::Error> {
    match character {
        '\n' => return Ok(0),
        '"' | '\\' => write!(f, "\\{character}")?,
        // Graphviz reads HTML entities in plain labels too.
        '&' => f.write_str("&amp;")?,
        _ if character.is_control() || is_noncharacter(character) => {
            let escape = character.escape_debug();
            write!(f, "\\{escape}")?;
            return Ok(escape.len());
        }
        _ => f.write_char(character)?,
    }
    Ok(1)
}

/// Unicode sets these aside for a program's own use, and XML or Pango refuses them.
fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{fdd0}'..='\u{fdef}') || u32::from(character) & 0xfffe == 0xfffe
}
