//! What a user is told of a graphics adapter.

use super::Kernel;

/// A graphics device, as one driver presents it. See [`Kernel::adapters`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Adapter {
    /// The kernel that counts on it.
    pub kernel: Kernel,
    /// Its maker's name for it.
    pub name: String,
    /// `discrete`, `integrated`, `virtual`, `other` or `software`.
    pub kind: &'static str,
    /// `vulkan`, `metal` or `dx12`.
    pub api: &'static str,
    /// The driver and its version, where it gives them.
    pub driver: String,
}

impl Adapter {
    /// Whether the processor stands in for a GPU. Its own kernels are then far faster.
    pub fn is_software(&self) -> bool {
        self.kind == "software"
    }
}
