//! What pair counting is given.

use crate::{Row, table};

/// The most sets of rows in a fan.
pub const FAN: usize = 16;

/// Sets of rows for a second quarter, each the stem and two more rows.
#[derive(Clone, Debug)]
pub struct Fan {
    /// In the order that they are filled.
    pub stem: Vec<Row>,
    /// The last two rows of each set.
    pub lanes: Vec<[Row; 2]>,
}

/// The work of one colour in a [`Piece`].
#[derive(Clone, Debug)]
pub struct Side {
    /// The columns that its first quarter fills.
    pub columns: u32,
    /// The rows of its first quarter, for each lane of the other colour's fans in turn.
    pub firsts: Vec<Vec<Row>>,
    /// Those whose stems start alike are neighbours, and share that part of their search.
    pub fans: Vec<Fan>,
}

/// The units with any lane of the dark fans and any of the light ones.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Dark, then light.
    pub sides: [Side; 2],
    /// For each light lane, and then each dark one.
    pub weights: Vec<u8>,
    /// A solution counts twice, once or not at all, as its rank is below, at or above this.
    pub limit: i16,
}

/// Pieces whose quarters have the same numbers of rows. Every square of theirs is open.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// The columns of a second quarter: up to 16.
    pub width: u32,
    /// The rank of each set of columns that the dark second quarter may take, in rising order of set.
    pub ranks: Vec<i16>,
    /// At least one.
    pub pieces: Vec<Piece>,
}

/// The bytes of the table that one search fills for one fan.
pub fn table_bytes(width: u32, rows: u32) -> usize {
    4 * FAN * table::entries(width, rows)
}

impl Side {
    pub(crate) fn stem_rows(&self) -> usize {
        self.fans[0].stem.len()
    }

    /// Each lane's fan, and its place there.
    pub(super) fn lanes(&self) -> impl Iterator<Item = [usize; 2]> {
        let fans = self.fans.iter().enumerate();
        fans.flat_map(|(at, fan)| (0..fan.lanes.len()).map(move |lane| [at, lane]))
    }
}
