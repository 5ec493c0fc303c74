//! The rows of a table, as the `csv` crate splits them, each with its line and its own text.

use std::io::{self, Read};
use std::ops::Range;

use crate::notation::read::Reader;
use crate::notation::read::fault::Span;
use crate::notation::read::parse::grid;
use crate::notation::read::source::Source;
use crate::notation::read::split::choice::SAMPLE_ROWS;
use crate::notation::read::split::line::is_comment;
use crate::notation::read::words::is_series;

pub struct Row {
    pub line: usize,
    pub text: String,
    pub cells: Vec<String>,
}

impl Row {
    pub fn span(&self) -> Span<'_> {
        Span { text: &self.text, line: self.line, column: 1 }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn of(&self, columns: &Range<usize>) -> impl Iterator<Item = &str> + Clone + use<'_> {
        columns.clone().map(|column| self.cell(column))
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// A cell as it stands in the row's text, so that a fault in it has its true place.
    pub fn written(&self, column: usize) -> &str {
        let mut cells = self.cells.iter().scan(&*self.text, |rest, cell| {
            let Some(at) = rest.find(&**cell) else { return Some(&**cell) };
            let written = &rest[at..at + cell.len()];
            *rest = &rest[rest.ceil_char_boundary(at + cell.len() + 1)..];
            Some(written)
        });
        cells.nth(column).unwrap_or(&self.text[self.text.len()..])
    }
}

/// Hands the CSV parser one line at a time, and keeps what it has handed over.
struct Feed<'a> {
    source: Source<'a>,
    text: String,
    fed: usize,
}

impl Read for Feed<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.fed == self.text.len() {
            self.source.take_line(|line| self.text.extend([line.text, "\n"]));
        }
        let len = (&self.text.as_bytes()[self.fed..]).read(out)?;
        self.fed += len;
        Ok(len)
    }
}

/// The rows that are not empty. Several spaces are one separator.
pub fn rows(source: Source, separator: u8) -> impl Iterator<Item = Row> {
    let (mut builder, feed) =
        (csv::ReaderBuilder::new(), Feed { source, text: String::new(), fed: 0 });
    let mut csv = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(feed);
    let (mut record, mut next_line) = (csv::StringRecord::new(), 1);
    let rows = std::iter::from_fn(move || {
        // With rows of any length, from text in memory, it has no error to give.
        csv.read_record(&mut record).ok().filter(|&is_row| is_row)?;
        let fed = std::mem::take(&mut csv.get_mut().text);
        csv.get_mut().fed = 0;
        let text = fed.trim_start_matches('\n');
        let line = next_line + fed.len() - text.len();
        next_line += fed.matches('\n').count();
        let cells =
            record.iter().map(str::trim).filter(|cell| separator != b' ' || !cell.is_empty());
        let text = text.trim_end_matches('\n').into();
        Some(Row { line, text, cells: cells.map(Into::into).collect() })
    });
    rows.filter(|row| row.filled() > 0 && !grid::is_rule(&row.text))
}

/// The first rows of a table.
pub struct Sample {
    pub separator: u8,
    /// The cells that most rows have.
    pub width: usize,
    pub rows: Vec<Row>,
}

impl Sample {
    /// Splits by the separator that gives the most rows one width, and then the fewest cells.
    pub fn of(text: &str, reader: &Reader) -> Option<Self> {
        let split = |separator: u8| {
            let rows = Vec::from_iter(rows(Source::of_text(text), separator).take(SAMPLE_ROWS));
            let mut widths =
                Vec::from_iter(rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1));
            widths.sort_unstable();
            let usual = widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
            let fit = (usual.len(), widths.len(), usize::MAX - usual[0]);
            (3 * widths.len() >= rows.len())
                .then_some((fit, Self { separator, width: usual[0], rows }))
        };
        let marks = b",|;\t".iter().copied().filter(|&mark| text.contains(char::from(mark)));
        let (_, mut sample) =
            marks.filter_map(split).max_by_key(|&(fit, _)| fit).or_else(|| split(b' '))?;
        sample.rows.retain(|row| row.cells.len() == sample.width || !is_comment(&row.text, reader));
        // A frame that pandas prints has nothing above its index.
        let lacks_corner = |row: &&mut Row| {
            row.cells.len() + 1 == sample.width && is_series(row.of(&(0..row.cells.len())))
        };
        if let Some(header) =
            sample.rows.iter_mut().take(4).find(lacks_corner).filter(|_| sample.separator == b' ')
        {
            header.cells.insert(0, String::new());
        }
        Some(sample)
    }
}
