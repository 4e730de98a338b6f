//! Sentences and tables that print as plain text or as Markdown.

use std::fmt;
use std::ops::Range;

use nodeinfo::__shared::write_columns;

use crate::markdown;

pub(super) enum Block {
    Sentence(String),
    /// The first row has the headings. The columns in the range hold numeric.
    Table(Vec<Vec<String>>, Range<usize>),
}

pub(super) fn write_text(f: &mut fmt::Formatter<'_>, blocks: &[Block]) -> fmt::Result {
    for (index, block) in blocks.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { "\n" })?;
        match block {
            Block::Sentence(text) => writeln!(f, "{text}")?,
            Block::Table(rows, numeric) => {
                write_columns(f, rows, |column| numeric.contains(&column))?;
            }
        }
    }
    Ok(())
}

/// A sentence must start with a word of ours, since a user's text could start a heading or a list.
pub(super) fn to_markdown(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Sentence(text) => markdown::escape(text) + "\n",
        Block::Table(rows, numeric) => {
            let rule = (0..rows[0].len())
                .map(|column| if numeric.contains(&column) { "--:|" } else { "---|" });
            let mut lines: Vec<String> = rows.iter().map(|cells| markdown::row(cells)).collect();
            lines.insert(1, format!("|{}\n", rule.collect::<String>()));
            lines.concat()
        }
    };
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}
