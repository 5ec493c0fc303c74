//! The lines of a ledger. `docs/ledger.md` defines them, and every release must go on reading them.

use crate::count::counter::Share;
use crate::count::{Algorithm, Kernel, MAX_N, Plan};

pub const MAGIC: &str = "queenside-ledger";
pub const FORMAT: &str = "1";

/// Before the name of a kernel that counted by pairs. A name alone counted by halves.
const PAIRS_PREFIX: &str = "pairs-";

/// No sound line is longer.
pub const LONGEST_LINE: u64 = 256;

/// No block holds this many solutions, and no sum of such numbers overflows.
const SUBTOTAL_BOUND: u128 = 1 << 96;

/// Why a first line is no header.
pub enum BadHeader {
    /// It is sound, but of a format or plan that this release does not know.
    Unknown(String),
    Damaged(String),
}

/// A ledger's first line says which blocks it is for.
impl Share {
    pub fn header(self) -> String {
        let Self { n, plan, shard } = self;
        sealed(&format!("{MAGIC} {FORMAT} n={n} plan={} shard={shard}", plan.name()))
    }

    /// The line for one of its blocks, which reads back as a [`Record`].
    pub fn line(self, block: u64, subtotal: u128, kernel: &str, version: &str) -> String {
        let mark = mark(self.plan).map(|mark| format!(" {mark}")).unwrap_or_default();
        sealed(&format!("{} {block} {subtotal} {kernel} {version}{mark}", self.n))
    }

    pub fn from_header(line: &str) -> Result<Self, BadHeader> {
        let fields: Vec<&str> = line.split(' ').collect();
        let fault = if unsealed(line).is_some() { BadHeader::Unknown } else { BadHeader::Damaged };
        let newer = |what: String| {
            fault(format!("it has {what}, which this release cannot read; use a newer one"))
        };
        let damaged = || BadHeader::Damaged("the header on line 1 is damaged".into());
        match fields[..] {
            [MAGIC, FORMAT, n, plan, shard, _] if unsealed(line).is_some() => {
                let is_named = |known: &Plan| plan.strip_prefix("plan=") == Some(known.name());
                let plan = Plan::ALL
                    .into_iter()
                    .find(is_named)
                    .ok_or_else(|| newer(plan.replace('=', " ")))?;
                let n = n.strip_prefix("n=").and_then(|n| n.parse().ok());
                let n = n.filter(|&n| n <= MAX_N && plan.fits(n));
                let shard = shard.strip_prefix("shard=").and_then(|shard| shard.parse().ok());
                n.zip(shard).map(|(n, shard)| Self { n, plan, shard }).ok_or_else(damaged)
            }
            [MAGIC, format, ..] if format.parse::<u32>().is_ok_and(|format| format > 1) => {
                Err(newer(format!("format version {format}")))
            }
            [MAGIC, ..] => Err(damaged()),
            _ => Err(BadHeader::Damaged(format!(
                "it is no ledger: line 1 does not start with '{MAGIC}'"
            ))),
        }
    }
}

/// A finished block.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub n: usize,
    pub plan: Plan,
    pub block: u64,
    pub subtotal: u128,
    pub kernel: &'a str,
    pub version: &'a str,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut fields = unsealed(line)?.split(' ');
        let record = Self {
            n: fields.next()?.parse().ok().filter(|&n| n <= MAX_N)?,
            block: fields.next()?.parse().ok()?,
            subtotal: fields.next()?.parse().ok().filter(|&subtotal| subtotal < SUBTOTAL_BOUND)?,
            kernel: fields.next()?,
            version: fields.next()?,
            plan: {
                let field = fields.next();
                Plan::ALL.into_iter().find(|&plan| mark(plan) == field)?
            },
        };
        (fields.next().is_none() && record.plan.fits(record.n)).then_some(record)
    }
}

/// On every line of a later plan, so that none can pass for one of plan 1 if its header is lost.
pub fn mark(plan: Plan) -> Option<&'static str> {
    match plan {
        Plan::One => None,
        Plan::Two => Some("plan=2"),
        Plan::Three => Some("plan=3"),
    }
}

/// What a line calls a kernel that counts by `method`.
pub fn label(method: Algorithm, kernel: Kernel) -> String {
    format!("{}{kernel}", if method == Algorithm::Pairs { PAIRS_PREFIX } else { "" })
}

/// The method in a [`label`], and the name of its kernel.
pub fn unlabelled(label: &str) -> (Algorithm, &str) {
    label
        .strip_prefix(PAIRS_PREFIX)
        .map_or((Algorithm::Halves, label), |name| (Algorithm::Pairs, name))
}

pub fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn sealed(text: &str) -> String {
    format!("{text} {}\n", checksum(text))
}

/// The text before the checksum, if they agree.
fn unsealed(line: &str) -> Option<&str> {
    line.rsplit_once(' ').filter(|&(text, sum)| sum == checksum(text)).map(|(text, _)| text)
}
