//! Finds the adapters that can run the kernel.

use wgpu::DeviceType;

/// Room for the deepest stack of halves, and its smallest table.
pub(crate) const LEAST_WORKGROUP_BYTES: u32 = 32 << 10;

/// A device, as one driver presents it.
#[derive(Clone, Debug)]
pub struct Adapter {
    /// Its maker's name for it.
    pub name: String,
    /// `discrete`, `integrated`, `virtual`, `other` or `software`.
    pub kind: &'static str,
    /// `vulkan`, `metal` or `dx12`.
    pub api: &'static str,
    /// The driver and its version, where it gives them.
    pub driver: String,
}

/// Fastest first, as far as its kind tells.
const KINDS: [(DeviceType, &str); 5] = [
    (DeviceType::DiscreteGpu, "discrete"),
    (DeviceType::IntegratedGpu, "integrated"),
    (DeviceType::VirtualGpu, "virtual"),
    (DeviceType::Other, "other"),
    (DeviceType::Cpu, "software"),
];

/// The adapters that can run the kernel, best first.
pub fn adapters() -> Vec<Adapter> {
    usable().iter().map(describe).collect()
}

pub fn usable() -> Vec<wgpu::Adapter> {
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(options.with_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    adapters.retain(|adapter| {
        adapter.limits().max_compute_workgroup_storage_size >= LEAST_WORKGROUP_BYTES
    });
    adapters.sort_by_cached_key(kind);
    adapters
}

pub fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    Adapter {
        name: info.name,
        kind: KINDS[kind(adapter)].1,
        api: info.backend.to_str(),
        driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
    }
}

fn kind(adapter: &wgpu::Adapter) -> usize {
    let device_type = adapter.get_info().device_type;
    KINDS.iter().take_while(|(kind, _)| *kind != device_type).count()
}
