//! What can be learnt of the solutions from a random few, on boards too large to count.

mod forecast;
mod guided;
mod sampler;
mod stream;
mod timing;
mod uniform;
mod weights;

pub use forecast::Forecast;
pub use sampler::{Sampler, Sampling};
pub use uniform::Uniform;
pub use weights::Approximation;
