//! Finds the card that Slurm gave a task. Vulkan ignores the variables that name it.

use wgpu::{AdapterInfo, DeviceType};

use crate::{Error, Result};

/// Slurm sets one or more of these to the task's cards.
const VARIABLES: [&str; 4] =
    ["CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK", "GPU_DEVICE_ORDINAL"];

/// The place among `adapters`, which come best first, of the one to use if none was chosen.
pub fn choose(
    adapters: &[AdapterInfo],
    variable: impl Fn(&str) -> Option<String>,
) -> Result<usize> {
    if variable("SLURM_JOB_ID").is_none() {
        return Ok(0);
    }
    let is_card = |&at: &usize| {
        let kind = |at: usize| (adapters[at].device_type, adapters[at].backend);
        kind(at) == kind(0) && kind(at).0 != DeviceType::Cpu
    };
    let mut cards: Vec<_> = (0..adapters.len()).filter(is_card).collect();
    let bus = |&at: &usize| &adapters[at].device_pci_bus_id;
    cards.sort_by_key(bus);
    let is_ordered =
        cards.windows(2).all(|pair| !bus(&pair[0]).is_empty() && bus(&pair[0]) < bus(&pair[1]));

    let named = VARIABLES.iter().find_map(|name| variable(name)).unwrap_or_default();
    // Intel's `1.0` is a tile of card 1.
    let first = named.split([',', '.']).next().unwrap_or_default();
    let why = match (first, &cards[..]) {
        (_, _) if first.starts_with("MIG-") => "it is a MIG slice, and those have no Vulkan",
        ("" | "-1" | "NoDevFiles", _) => {
            "the task was given no card; ask for one with --gpus-per-task=1"
        }
        (_, []) => "no card has a Vulkan driver; a container made for CUDA alone has none",
        // The cluster hides the other tasks' cards.
        (_, &[only]) => return Ok(only),
        _ => match first.parse().ok().and_then(|number: usize| cards.get(number)) {
            Some(&card) if is_ordered => return Ok(card),
            _ => "several cards are in sight, and it cannot be matched with any",
        },
    };
    Err(Error::Refused(format!(
        "cannot take the GPU that Slurm allocated ('{named}'): {why}. To choose an adapter yourself, name it, as in gpu:0"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(buses: &[&str], visible: Option<&str>) -> std::result::Result<usize, String> {
        let adapter = |kind, bus: &str| AdapterInfo {
            device_pci_bus_id: bus.into(),
            ..AdapterInfo::new(kind, wgpu::Backend::Vulkan)
        };
        let cards = buses.iter().map(|bus| adapter(DeviceType::DiscreteGpu, bus));
        let adapters: Vec<_> = cards.chain([adapter(DeviceType::Cpu, "")]).collect();
        let variable = |name: &str| match name {
            "SLURM_JOB_ID" => Some("7".into()),
            "CUDA_VISIBLE_DEVICES" => visible.map(Into::into),
            _ => None,
        };
        choose(&adapters, variable).map_err(|error| error.to_string())
    }

    #[test]
    fn a_task_takes_its_own_card_or_none() {
        let node = ["0000:c1:00.0", "0000:1a:00.0", "0000:88:00.0"];
        assert_eq!(
            ["0", "1,2", "2"].map(|visible| chosen(&node, Some(visible))),
            [1, 2, 0].map(Ok)
        );
        assert_eq!(chosen(&node[..1], Some("2")), Ok(0));
        assert_eq!(chosen(&node[..1], Some("GPU-fef8089b")), Ok(0));
        for (buses, visible, cause) in [
            (&node[..], None, "no card"),
            (&node, Some("NoDevFiles"), "no card"),
            (&node, Some("3"), "cannot be matched"),
            (&node, Some("GPU-fef8089b"), "cannot be matched"),
            (&["", ""], Some("1"), "cannot be matched"),
            (&node[..1], Some("MIG-c6d4f1ef"), "MIG slice"),
            (&[], Some("0"), "CUDA alone"),
        ] {
            assert!(chosen(buses, visible).unwrap_err().contains(cause), "{visible:?}");
        }
    }

    #[test]
    fn each_makers_variable_names_the_card() {
        let card = |bus: &str| AdapterInfo {
            device_pci_bus_id: bus.into(),
            ..AdapterInfo::new(DeviceType::DiscreteGpu, wgpu::Backend::Vulkan)
        };
        for (set, value) in [("ROCR_VISIBLE_DEVICES", "1"), ("ZE_AFFINITY_MASK", "1.0,1.1")] {
            let variable = |name: &str| [set, "SLURM_JOB_ID"].contains(&name).then(|| value.into());
            assert_eq!(choose(&[card("1a"), card("88")], variable).ok(), Some(1), "{set}");
        }
    }

    #[test]
    fn outside_slurm_the_best_adapter_is_taken() {
        let variable = |name: &str| (name == "CUDA_VISIBLE_DEVICES").then(|| "1".into());
        assert!(matches!(choose(&[], variable), Ok(0)));
    }
}
