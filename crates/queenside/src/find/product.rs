//! Large boards as products of small ones.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{MAX_N, construct, gathered};
use crate::error::within_limit;
use crate::lines::diagonals;
use crate::numbers::torus_is_solvable;
use crate::{Control, Error, Result, Solution};

/// Replaces each queen of an outer board by a copy of an inner board.
///
/// The result is a solution when the inner board also solves the torus (Pólya's theorem). A board
/// that is not given is constructed.
///
/// ```
/// use queenside::{board::Solution, find::Product};
///
/// let outer = Solution::new(vec![1, 3, 0, 2])?;
/// let board = Product::default().outer(outer).solve(20)?;
/// assert_eq!(board.columns()[..6], [6, 8, 5, 7, 9, 16]);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Product {
    /// The board whose queens are replaced.
    pub outer: Option<Solution>,
    /// The board that replaces them. By default it is the smallest that serves.
    pub inner: Option<Solution>,
}

impl Product {
    /// The product of size n, or an [`Error::Invalid`] that says why there is none.
    pub fn solve(&self, n: usize) -> Result<Solution> {
        self.build(n, &Control::new())
    }

    pub(super) fn build(&self, n: usize, control: &Control) -> Result<Solution> {
        within_limit("n for a product", n, MAX_N)?;
        for factor in self.outer.iter().chain(&self.inner) {
            factor.rules().standard_for("a product")?;
        }
        let (outer_n, inner_n) = self.factors(n)?;
        let outer = given_or_constructed(&self.outer, outer_n, "outer", control)?;
        let inner = given_or_constructed(&self.inner, inner_n, "inner", control)?;
        let is_toroidal =
            self.inner.as_ref().map_or(torus_is_solvable(inner_n), Solution::is_toroidal);
        // A single copy has no neighbour to attack across its edge.
        if outer_n > 1 && !is_toroidal {
            return Err(Error::Invalid(why_not_toroidal(&inner)));
        }
        gathered(n, compose(&outer, &inner), control)
    }

    /// The sizes of the outer and the inner board.
    fn factors(&self, n: usize) -> Result<(usize, usize)> {
        let cofactor = |factor: usize, role| match n.checked_rem(factor) {
            Some(0) => Ok(n / factor),
            _ => Err(format!("n = {n} is not a multiple of the {role} board's size, {factor}")),
        };
        let sizes = (self.outer.as_ref().map(Solution::n), self.inner.as_ref().map(Solution::n));
        let factors = match sizes {
            (Some(outer), Some(inner)) if outer.checked_mul(inner) == Some(n) => Ok((outer, inner)),
            (Some(outer), Some(inner)) => {
                Err(format!("boards of sizes {outer} and {inner} do not multiply to n = {n}"))
            }
            (Some(outer), None) => cofactor(outer, "outer").map(|inner| (outer, inner)),
            (None, Some(inner)) => cofactor(inner, "inner").map(|outer| (outer, inner)),
            (None, None) => smallest_inner(n).map(|inner| (n / inner, inner)).ok_or_else(|| {
                format!(
                    "n = {n} has no usable factors: a product needs an outer size of 4 or more, \
                     times an inner size of 5 or more that shares no factor with 6"
                )
            }),
        };
        factors.map_err(Error::Invalid)
    }
}

/// The columns of the product, whether or not it is a solution.
pub(crate) fn compose(outer: &Solution, inner: &Solution) -> impl Iterator<Item = u32> {
    let size = inner.n() as u32;
    outer.iter().flat_map(move |&block| inner.iter().map(move |&column| block * size + column))
}

/// The least prime factor past 3, if it leaves an outer size of at least 4.
fn smallest_inner(n: usize) -> Option<usize> {
    let mut rest = n.max(1);
    for prime in [2, 3] {
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
    }
    let inner = (5..=rest.isqrt()).find(|&factor| rest.is_multiple_of(factor)).unwrap_or(rest);
    (inner >= 5 && n / inner >= 4).then_some(inner)
}

/// The knight's chains solve the torus wherever it can be solved, so they serve in either role.
fn given_or_constructed<'a>(
    given: &'a Option<Solution>,
    n: usize,
    role: &str,
    control: &Control,
) -> Result<Cow<'a, Solution>> {
    match given {
        Some(board) => Ok(Cow::Borrowed(board)),
        None => construct(n, control).map(Cow::Owned).map_err(|error| match error {
            Error::NoSolution(_) => {
                Error::Invalid(format!("the {role} board would have size {n}, and none exists"))
            }
            other => other,
        }),
    }
}

fn why_not_toroidal(inner: &Solution) -> String {
    let n = inner.n();
    let fault = "the inner board must also solve the torus, or its copies attack each other";
    if !torus_is_solvable(n) {
        return format!("{fault}; no board of size {n} does, since {n} shares a factor with 6");
    }
    let mut holders = HashMap::new();
    let clash = inner.placement().queens().find_map(|queen| {
        let wrapped = diagonals(n, queen.row as usize, queen.column as usize).map(|line| line % n);
        let other = wrapped.into_iter().enumerate().find_map(|line| holders.insert(line, queen))?;
        Some(format!("; {} and {} share a wrapped diagonal", other.name(n), queen.name(n)))
    });
    format!("{fault}{}", clash.unwrap_or_default())
}
