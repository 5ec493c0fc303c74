//! A board cut into named regions.

use serde::{Deserialize, Serialize};

use super::{Locate, Size, Square};
use crate::error::within_limit;
use crate::{Error, Result};

/// The most rows or columns of a board with walls or regions.
pub const MAX_MAPPED_N: usize = 256;

/// As many regions as the board's shorter side has squares. They need not be connected.
///
/// In JSON it is a string of letters for each row, or a list of numbers for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Regions {
    size: Size,
    /// For each square, in reading order. Regions are numbered as they are first met.
    numbers: Vec<u8>,
    names: Vec<String>,
}

impl Regions {
    /// From the name of each square's region, row by row.
    ///
    /// ```
    /// let regions = queenside::board::Regions::new(["AABB", "ACBB", "CCDB", "CCDD"].map(str::chars))?;
    /// assert_eq!(regions.names(), ["A", "B", "C", "D"]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>) -> Result<Self> {
        let (mut size, mut numbers, mut names) = (Size::default(), Vec::new(), Vec::new());
        for row in rows {
            let before = numbers.len();
            for name in row.into_iter().map(|name| name.to_string()) {
                if name.is_empty()
                    || name.len() > 20
                    || name.contains(|c: char| c.is_control() || c.is_whitespace())
                {
                    return Err(Error::Invalid("a region's name is one short word".into()));
                }
                let known = names.iter().position(|known| *known == name);
                numbers.push(known.unwrap_or(names.len()) as u8);
                names.extend(known.is_none().then_some(name));
                within_limit("the number of regions", names.len(), MAX_MAPPED_N)?;
            }
            let Size { rows, columns } = size;
            size = Size { rows: rows + 1, columns: numbers.len() - before };
            within_limit("the side of a board with regions", size.longer(), MAX_MAPPED_N)?;
            if rows > 0 && size.columns != columns {
                let fault = format!(
                    "the rows of the regions have {columns} squares, and then {}",
                    size.columns
                );
                return Err(Error::Invalid(fault));
            }
        }
        if names.len() != size.shorter() {
            let (needed, found) = (size.shorter(), names.len());
            return Err(Error::Invalid(format!(
                "a board of {size} needs {needed} regions, and this has {found}"
            )));
        }
        Ok(Self { size, numbers, names })
    }

    /// That of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of a square's region, from 0 in the order of [`names`](Self::names).
    pub fn of(&self, square: Square) -> Option<usize> {
        let square = square.locate(self.size).ok()?;
        Some(self.numbers[self.size.index(square)].into())
    }

    /// In the order that they are first met, in reading order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The name of each square's region, row by row.
    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let name = |&number: &u8| &*self.names[usize::from(number)];
        self.numbers.chunks(self.size.columns.max(1)).map(move |row| row.iter().map(name).collect())
    }

    /// The numbers that its squares would get, if each took the region of its `image`.
    pub(crate) fn shape(&self, image: impl Fn(Square) -> Square) -> Vec<u8> {
        let (mut renumbered, mut next) = (vec![None; self.names.len()], 0..=u8::MAX);
        let number = |square| {
            let old = usize::from(self.numbers[self.size.index(image(square))]);
            *renumbered[old].get_or_insert_with(|| next.next().unwrap_or(u8::MAX))
        };
        self.size.squares().map(number).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "regions are a string for each row, or a list of numbers for each")]
enum Written {
    Letters(Vec<String>),
    Numbers(Vec<Vec<u64>>),
    Names(Vec<Vec<String>>),
}

impl TryFrom<Written> for Regions {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Letters(rows) => {
                Self::new(rows.iter().map(|row| row.chars().filter(|&c| c != ' ')))
            }
            Written::Numbers(rows) => Self::new(rows),
            Written::Names(rows) => Self::new(rows),
        }
    }
}

impl From<Regions> for Written {
    fn from(regions: Regions) -> Self {
        let number =
            |name: &&str| name.parse().ok().filter(|number: &u64| number.to_string() == *name);
        match regions.rows().map(|row| row.iter().map(number).collect()).collect() {
            Some(numbers) => Self::Numbers(numbers),
            None if regions.names.iter().all(|name| name.chars().count() == 1) => {
                Self::Letters(regions.rows().map(|row| row.concat()).collect())
            }
            None => Self::Names(
                regions.rows().map(|row| row.into_iter().map(Into::into).collect()).collect(),
            ),
        }
    }
}
