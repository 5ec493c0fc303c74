use anyhow::Result;
use comfy_table::{Table, presets};
use queenside::count::{Adapter, Kernel};
use serde_json::json;

use crate::exit::Answer;
use crate::output::{note, print};

const HELP: &str = "\
The best comes first, and `--kernel gpu` uses it. This needs a build with `--features gpu` and a \
Vulkan, Metal or DirectX 12 driver. Adapters with less than 32 kB of workgroup memory are left out.

Examples:
  queenside adapters
  queenside count 20 --kernel gpu:1";

/// List the graphics adapters that can count
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let adapters = Kernel::adapters()?;
        if self.json {
            print(json!({"adapters": adapters}))?;
        } else {
            let mut table = Table::new();
            table
                .load_style(presets::NOTHING)
                .set_header(["kernel", "name", "kind", "api", "driver"]);
            for Adapter { kernel, name, kind, api, driver, .. } in adapters {
                table.add_row([&kernel.to_string(), &name, kind, api, &driver]);
            }
            print(table.trim_fmt())?;
        }
        warn_of_software(Kernel::Gpu);
        Ok(Answer::Yes)
    }
}

/// Says so if plain `gpu` means an adapter that the user would hardly have chosen.
pub fn warn_of_software(kernel: Kernel) {
    if kernel == Kernel::Gpu
        && let Ok([best, ..]) = Kernel::adapters().as_deref()
        && best.is_software()
    {
        note(format_args!(
            "warning: the gpu kernel runs on {}, which is software; the default kernel is far faster",
            best.name
        ));
    }
}
