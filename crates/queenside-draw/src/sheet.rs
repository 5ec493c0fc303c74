//! Puzzles as a page to print, with the rules above them and the answers on pages of their own.

use std::fmt::Write;

use queenside::complete::Puzzle;
use queenside::{Error, Result};

use crate::picture::Picture;
use crate::svg::Escaped;

/// The most puzzles on a sheet.
pub const MOST_PUZZLES: usize = 1000;

/// A page fits both A4 and US Letter.
const STYLE: &str = "
@page { margin: 14mm }
body { font: 11pt/1.35 system-ui, sans-serif; color: #23201c; max-width: 182mm; margin: auto; print-color-adjust: exact; -webkit-print-color-adjust: exact }
section + section { break-before: page }
h1 { font-size: 18pt; margin: 0 }
header { display: flex; justify-content: space-between; align-items: baseline }
p { margin: 2mm 0 4mm }
div { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: 3mm 6mm }
figure { margin: 0; break-inside: avoid }
figcaption { padding-left: 5% }
figcaption span { color: #5d564c }
svg { width: 100%; height: auto; display: block }
@media screen { section { margin: 10mm 4mm } }
";

const CLASSIC: &str = "Add queens until every row and every column has exactly one. No two queens may be on \
                       the same diagonal. Each puzzle has one answer.";
const COLOURED: &str = "Put exactly one queen in every row, every column and every coloured region. No two \
                        queens may touch, not even at a corner. Each puzzle has one answer.";

/// One HTML file, which needs no other.
pub fn html(puzzles: &[Puzzle]) -> Result<String> {
    if puzzles.len() > MOST_PUZZLES {
        return Err(Error::Invalid(format!("a sheet holds at most {MOST_PUZZLES} puzzles")));
    }
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Queens puzzles</title>\n<style>{STYLE}</style>\n"
    );
    for some in puzzles.chunks(4) {
        let rules = if some[0].instance.rules().regions().is_some() { COLOURED } else { CLASSIC };
        let header = format!(
            "<header><h1>Queens puzzles</h1>Name: {}</header><p>{rules}</p>",
            "_".repeat(28)
        );
        section(&mut page, &header, 2, some, |puzzle| Picture::instance(&puzzle.instance))?;
    }
    for some in puzzles.chunks(9) {
        let answer = |puzzle: &Puzzle| {
            Picture::new(puzzle.steps.answer().placement()).keeping(&puzzle.instance)
        };
        section(&mut page, "<h1>Answers</h1><p></p>", 3, some, answer)?;
    }
    Ok(page + "</html>\n")
}

fn section(
    page: &mut String,
    header: &str,
    across: usize,
    puzzles: &[Puzzle],
    draw: impl Fn(&Puzzle) -> Result<Picture>,
) -> Result<()> {
    let _ = writeln!(page, "<section>{header}<div style=\"--across: {across}\">");
    for puzzle in puzzles {
        let (name, svg) = (Escaped(&puzzle.name), draw(puzzle)?.svg());
        let grade = puzzle.steps.grade().map(|grade| grade.to_string()).unwrap_or_default();
        let _ = writeln!(
            page,
            "<figure><figcaption><b>{name}</b> <span>{grade}</span></figcaption>{svg}</figure>"
        );
    }
    page.push_str("</div></section>\n");
    Ok(())
}
