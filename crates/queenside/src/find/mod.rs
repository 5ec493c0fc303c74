//! Finding one solution.

mod bits;
mod repair;

pub(crate) use repair::Repair;

use crate::{Control, Error, Result, Solution};

/// A named generator, so that a seed gives the same board on every platform.
type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// Checks a board that a method believes in.
fn checked(columns: Vec<u32>) -> Result<Solution> {
    Solution::new(columns).map_err(|error| Error::SelfCheck(error.to_string()))
}

/// A search that runs out of time has an outcome to report; one that is cancelled has not.
fn out_of_time(control: &Control) -> Result<bool> {
    match control.check() {
        Err(Error::TimedOut) => Ok(true),
        other => other.map(|()| false),
    }
}
