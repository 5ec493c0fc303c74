//! The products study: Pólya's theorem, by trying every inner board.

use super::{Cell, Chart, Table, rows};
use crate::find::compose;
use crate::{Control, Result, Solution, solutions};

pub(super) fn study(sizes: &[usize], control: &Control) -> Result<Table> {
    let mut outers = Vec::new();
    for n in 4..=6 {
        outers.extend(solutions(n)?);
    }
    let columns = [
        ("n", "Inner size"),
        ("inner_boards", "Inner boards"),
        ("valid", "Give valid products"),
        ("toroidal", "Toroidal"),
        ("same_boards", "Same boards"),
    ];
    let rows = rows(sizes, control, |n, control| {
        let (mut boards, mut valid, mut toroidal, mut same) = (0, 0, 0, true);
        let mut inners = solutions(n)?;
        while let Some(inner) = inners.try_next(control)? {
            let works =
                outers.iter().all(|outer| Solution::new(compose(outer, &inner).collect()).is_ok());
            let wraps = inner.is_toroidal();
            boards += 1;
            valid += u128::from(works);
            toroidal += u128::from(wraps);
            same &= works == wraps;
        }
        let [boards, valid, toroidal] = [boards, valid, toroidal].map(Cell::Count);
        Ok([Cell::Size(n), boards, valid, toroidal, Cell::Flag(same)])
    })?;
    let reading = "Each inner board is multiplied by every outer board of sizes 4 to 6, and the products \
                   are checked. Those that work are the ones that also solve the torus, which needs a \
                   size that shares no factor with 6.";
    let axes = Chart { x_label: "Inner size", ..Chart::logarithmic("Boards") };
    Ok(Table::new("Inner boards that give valid products", columns, rows, reading)
        .chart(axes, &["inner_boards", "valid", "toroidal"]))
}
