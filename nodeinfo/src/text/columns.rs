//! Text in aligned columns.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Writes a line for each row. Column `i` is set to the right if `is_numeric(i)`.
///
/// # Errors
///
/// If `out` fails.
pub fn write_columns(
    out: &mut impl fmt::Write,
    rows: &[Vec<String>],
    is_numeric: impl Fn(usize) -> bool,
) -> fmt::Result {
    let width = |cell: &String| cell.chars().count();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    rows.iter().try_for_each(|row| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            line.extend(if is_numeric(column) {
                [&*padding, cell, "  "]
            } else {
                [cell, &*padding, "  "]
            });
        }
        writeln!(out, "{}", line.trim_end())
    })
}
