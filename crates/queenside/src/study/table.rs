//! The result of a study: figures in rows, and how to chart them.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::numbers::grouped;

/// The figures of a study.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// What the table shows.
    pub title: String,
    /// Its columns, from the left.
    pub columns: Vec<Column>,
    /// A cell for each column in every row.
    pub rows: Vec<Vec<Cell>>,
    /// How to read it, in a sentence or two.
    pub reading: &'static str,
    /// The charts that show the same figures.
    pub charts: Vec<Chart>,
}

/// The two names of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// For programs, in snake case.
    pub key: &'static str,
    /// For people.
    pub heading: &'static str,
}

/// One figure. It displays as a table would print it, with thousands separated and ratios rounded.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// A number that is always small, such as a board size.
    Size(usize),
    /// A count of nodes or solutions, which may pass 2^53.
    Count(u128),
    /// A ratio or a mean.
    Real(f64),
    /// A time in seconds.
    Seconds(f64),
    /// The result of a comparison.
    Flag(bool),
    /// A name.
    Text(&'static str),
    /// No figure exists, or none was computed.
    Empty,
}

/// Series of figures that share two axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// What the horizontal axis measures.
    pub x_label: &'static str,
    /// What the vertical axis measures.
    pub y_label: &'static str,
    /// Whether the vertical axis is logarithmic.
    pub logarithmic: bool,
    /// What to draw.
    pub series: Vec<Series>,
    /// Whether the values are percentages to write in a grid, with a row for each series. That
    /// suits series whose lines would hide each other.
    pub grid: bool,
}

/// One line of a chart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Series {
    /// Its entry in the legend.
    pub label: String,
    /// Its points as (x, y), from the left.
    pub points: Vec<(f64, f64)>,
}

impl Table {
    /// The cells of the column with this key, from the top. Empty if there is no such column.
    pub fn column(&self, key: &str) -> Vec<Cell> {
        let index = self.columns.iter().position(|column| column.key == key);
        self.rows.iter().filter_map(|row| Some(row[index?])).collect()
    }

    /// `columns` pairs each key with its heading.
    pub(super) fn new<const WIDTH: usize>(
        title: impl Into<String>,
        columns: [(&'static str, &'static str); WIDTH],
        rows: Vec<[Cell; WIDTH]>,
        reading: &'static str,
    ) -> Self {
        Self {
            title: title.into(),
            columns: columns.map(|(key, heading)| Column { key, heading }).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
            reading,
            charts: Vec::new(),
        }
    }

    /// Adds a chart of the columns `keys` against the first column.
    pub(super) fn chart(mut self, axes: Chart, keys: &[&str]) -> Self {
        let charted =
            self.columns.iter().enumerate().filter(|(_, column)| keys.contains(&column.key));
        let series = charted.map(|(index, column)| {
            Series::new(column.heading.into(), self.rows.iter().map(|row| (row[0], row[index])))
        });
        let series = series.collect();
        self.charts.push(Chart { series, ..axes });
        self
    }

    /// Adds a chart of the column `y` against `x`, with a series for each of the `groups` that stand
    /// in the column `by`.
    pub(super) fn chart_groups(
        mut self,
        axes: Chart,
        groups: &[Cell],
        [by, x, y]: [&str; 3],
    ) -> Self {
        let [owners, xs, ys] = [by, x, y].map(|key| self.column(key));
        let series = groups.iter().map(|&group| {
            let label = match group {
                Cell::Size(size) => format!("{by} = {size}"),
                name => name.to_string(),
            };
            let own = (0..self.rows.len()).filter(|&row| owners[row] == group);
            Series::new(label, own.map(|row| (xs[row], ys[row])))
        });
        let series = series.collect();
        self.charts.push(Chart { series, ..axes });
        self
    }
}

/// Its title, and an object for each row.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        struct Row<'a>(&'a [Column], &'a [Cell]);
        impl Serialize for Row<'_> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_map(self.0.iter().map(|column| column.key).zip(self.1))
            }
        }
        let mut fields = to.serialize_map(None)?;
        fields.serialize_entry("title", &self.title)?;
        let rows = self.rows.iter().map(|cells| Row(&self.columns, cells));
        fields.serialize_entry("rows", &Vec::from_iter(rows))?;
        fields.end()
    }
}

impl Chart {
    pub(super) fn linear(y_label: &'static str) -> Self {
        let (logarithmic, series, grid) = Default::default();
        Self { x_label: "Board size n", y_label, logarithmic, series, grid }
    }

    pub(super) fn logarithmic(y_label: &'static str) -> Self {
        Self { logarithmic: true, ..Self::linear(y_label) }
    }
}

impl Series {
    fn new(label: String, cells: impl Iterator<Item = (Cell, Cell)>) -> Self {
        Self { label, points: cells.filter_map(|(x, y)| x.number().zip(y.number())).collect() }
    }
}

impl Cell {
    /// The figure as a number, if it is one.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Size(size) => Some(size as f64),
            Self::Count(count) => Some(count as f64),
            Self::Real(number) | Self::Seconds(number) => Some(number),
            Self::Flag(_) | Self::Text(_) | Self::Empty => None,
        }
    }

    pub(super) fn count(count: u64) -> Self {
        Self::Count(count.into())
    }

    pub(super) fn mean(counts: &[u64]) -> Self {
        let sum = (!counts.is_empty()).then(|| Self::count(counts.iter().sum()));
        sum.map_or(Self::Empty, |sum| sum.over(Self::Size(counts.len())))
    }

    pub(super) fn percent(part: usize, whole: usize) -> Self {
        if whole == 0 { Self::Empty } else { Self::Size(100 * part).over(Self::Size(whole)) }
    }

    /// This figure divided by another, if both exist.
    pub(super) fn over(self, divisor: Self) -> Self {
        let both = self.number().zip(divisor.number());
        both.map_or(Self::Empty, |(dividend, divisor)| Self::Real(dividend / divisor))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Size(size) => grouped(size),
            Self::Count(count) => grouped(count),
            Self::Real(number) if number >= 1e9 => format!("{number:.2e}"),
            Self::Real(number) if number >= 10.0 => grouped(format!("{number:.1}")),
            Self::Real(number) => format!("{number:.2}"),
            Self::Seconds(seconds) if seconds >= 1.0 => format!("{seconds:.2} s"),
            Self::Seconds(seconds) if seconds >= 1e-3 => format!("{:.1} ms", seconds * 1e3),
            Self::Seconds(seconds) => format!("{:.1} µs", seconds * 1e6),
            Self::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Self::Text(text) => text.into(),
            Self::Empty => "-".into(),
        })
    }
}
