//! What can be learnt of the solutions from a random few, on boards too large to count.
//!
//! ```
//! use queenside::Control;
//! use queenside::sample::{Sampler, Sampling};
//!
//! let (sampler, control) = (Sampler::new(100)?.seed(1), Control::new());
//! let total = sampler.estimate(Sampling::Units(500), &control)?;
//! assert!((total.log10 - 117.38).abs() < 0.05);
//! let board = sampler.uniform(Sampler::DEFAULT_TOLERANCE, &control)?.draw(&control)?;
//! # Ok::<(), queenside::Error>(())
//! ```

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
