//! Spells searches out as a chain of dispatches, one for each row, with a job for each level of lists.

use super::piece::{FAN, Side};
use crate::{Row, table};

/// One first quarter of one colour, extended over all of that colour's fans.
#[derive(Clone)]
pub struct Search<'a> {
    pub side: &'a Side,
    pub first: &'a [Row],
    /// Where its first table starts, and its first fan.
    pub table: usize,
    pub fan: usize,
    /// For each row that it fills in turn, the members of a set that it may take.
    pub open: Vec<u16>,
}

impl<'a> Search<'a> {
    pub fn new(side: &'a Side, first: &'a [Row], width: u32, table: usize, fan: usize) -> Self {
        let all = |members: u32| ((1_u32 << members) - 1) as u16;
        let mut open = vec![all(first.len() as u32); first.len()];
        open.resize(first.len() + side.stem_rows(), all(width));
        Self { side, first, table, fan, open }
    }

    /// Two searches that share out the columns of its first row that has several.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let row = self.open.iter().position(|open| open.count_ones() > 1)?;
        let open = self.open[row];
        let upper = (0..open.count_ones() / 2).fold(open, |rest, _| rest & (rest - 1));
        Some([open ^ upper, upper].map(|share| {
            let mut half = self.clone();
            half.open[row] = share;
            half
        }))
    }
}

/// The shader's `Job`.
type Job = [u32; 8];

/// One dispatch. It fills a row, which leaves `size` of `width` columns in use.
pub struct Level {
    pub width: u32,
    pub size: u32,
    pub jobs: Vec<Job>,
}

impl Level {
    pub fn lists(&self) -> usize {
        table::entries(self.width, self.size)
    }
}

/// The last level finishes. The others store their lists.
pub struct Chain {
    pub levels: Vec<Level>,
    /// The lists stored. The first holds the empty board.
    pub lists: usize,
}

impl Chain {
    /// For the searches of one colour, of which `side` is any.
    pub fn new(side: &Side, width: u32) -> Self {
        let (first, stem) = (side.columns.count_ones(), side.stem_rows() as u32);
        let sizes = (1..=first).map(|size| (first, size));
        let sizes = sizes.chain((1..stem).chain([stem]).map(|size| (width, size)));
        let levels = sizes.map(|(width, size)| Level { width, size, jobs: Vec::new() }).collect();
        Self { levels, lists: 1 }
    }

    pub fn push(&mut self, search: &Search) {
        let mut lists = 0;
        let columns = (0..16).filter(|column| search.side.columns >> column & 1 == 1);
        let columns = columns.rev().fold(0, |packed, column| packed << 4 | column);
        for (level, row) in search.first.iter().enumerate() {
            lists = self.store(level, job(lists, columns, search.open[level], row));
        }
        self.push_stems(search, 0, 0..search.side.fans.len(), lists);
    }

    /// The stems of `fans` all start with the same `placed` rows, which the lists at `parents` fill.
    fn push_stems(
        &mut self,
        search: &Search,
        placed: usize,
        fans: std::ops::Range<usize>,
        parents: u32,
    ) {
        const EACH_ITSELF: u64 = 0xfedc_ba98_7654_3210;
        let (side, level) = (search.side, search.first.len() + placed);
        let job_of = |fan: usize| match side.fans[fan].stem.get(placed) {
            Some(row) => job(parents, EACH_ITSELF, search.open[level], row),
            None => job(parents, 0, 0, &Row::default()),
        };
        if placed + 1 >= side.stem_rows() {
            let entries = table::entries(self.levels[level].width, side.stem_rows() as u32 + 2);
            for fan in fans {
                let mut job = job_of(fan);
                (job[1], job[7]) =
                    ((search.table + fan * entries * FAN) as u32, (search.fan + fan) as u32);
                self.levels[level].jobs.push(job);
            }
            return;
        }
        let mut next = fans.start;
        for branch in side.fans[fans].chunk_by(|a, b| a.stem[placed] == b.stem[placed]) {
            let lists = self.store(level, job_of(next));
            self.push_stems(search, placed + 1, next..next + branch.len(), lists);
            next += branch.len();
        }
    }

    /// Returns the job's first list.
    fn store(&mut self, level: usize, mut job: Job) -> u32 {
        job[1] = self.lists as u32;
        self.lists += self.levels[level].lists();
        self.levels[level].jobs.push(job);
        job[1]
    }

    /// The lists that it stores or finishes. Even an empty one takes time.
    pub fn all_lists(&self) -> usize {
        self.levels.iter().map(|level| level.jobs.len() * level.lists()).sum()
    }
}

fn job(parents: u32, columns: u64, open: u16, row: &Row) -> Job {
    let [low, high] = [columns as u32, (columns >> 32) as u32];
    [parents, 0, low, high, open.into(), row.diagonal, row.antidiagonal, 0]
}
