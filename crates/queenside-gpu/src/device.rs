//! An open device: buffers, pipelines and dispatches, with every fault turned into an error.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use wgpu::{Buffer, BufferUsages, CommandEncoder, ComputePipeline};

use crate::{Check, Error, Result};

/// A waiting thread looks this often. A blocking wait could not be cancelled.
const POLL: Duration = Duration::from_micros(250);

pub struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first thing that went wrong. No result is trusted after it.
    fault: Arc<OnceLock<String>>,
    /// By their source.
    pipelines: Mutex<HashMap<String, ComputePipeline>>,
}

/// Device memory that is kept between uses, and grows.
#[derive(Default)]
pub struct Memory(Option<Buffer>);

/// One run of a shader.
pub struct Dispatch<'a> {
    pub pipeline: &'a ComputePipeline,
    pub groups: [usize; 2],
    /// In the order of their bindings.
    pub buffers: Vec<Buffer>,
}

impl Device {
    pub fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let options = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::SUBGROUP,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&options)).map_err(failure)?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| one_line(error));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| one_line(format!("the device was lost ({reason:?}) {message}")));
        });
        Ok(Self { device, queue, fault, pipelines: Mutex::default() })
    }

    #[cfg(test)]
    pub fn lose(&self) {
        self.device.destroy();
    }

    /// Compiles `source` on its first use.
    pub fn pipeline(&self, source: String) -> Result<ComputePipeline> {
        let mut pipelines = self.pipelines.lock();
        let pipeline = pipelines.entry(source).or_insert_with_key(|source| {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            let module = wgpu::ShaderModuleDescriptor { label: None, source };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.device.create_shader_module(module),
                entry_point: None,
                // The shaders clear what they need, on all lanes at once.
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        });
        self.healthy().map(|()| pipeline.clone())
    }

    /// A buffer of at least `words`, holding anything.
    pub fn reserve(&self, memory: &mut Memory, words: usize) -> Buffer {
        let size = bytes(words).next_power_of_two().max(256);
        memory.0.take_if(|buffer| buffer.size() < size);
        let usage = BufferUsages::STORAGE
            | BufferUsages::UNIFORM
            | BufferUsages::COPY_SRC
            | BufferUsages::COPY_DST;
        memory.0.get_or_insert_with(|| self.buffer(size, usage)).clone()
    }

    /// A buffer that starts with `words`.
    pub fn upload(&self, memory: &mut Memory, words: &[u32]) -> Buffer {
        let buffer = self.reserve(memory, words.len());
        self.write(&buffer, words);
        buffer
    }

    /// Overwrites the start of `buffer`, ahead of the next dispatch.
    pub fn write(&self, buffer: &Buffer, words: &[u32]) {
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(words));
    }

    /// A buffer that starts with `words` zeros.
    pub fn zeros(&self, memory: &mut Memory, words: usize) -> Buffer {
        let (buffer, mut encoder) = (self.reserve(memory, words), self.encoder());
        encoder.clear_buffer(&buffer, 0, Some(bytes(words)));
        self.queue.submit([encoder.finish()]);
        buffer
    }

    /// Starts shaders, each of which sees what those before it wrote.
    pub fn submit(&self, dispatches: &[Dispatch]) {
        let mut encoder = self.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for Dispatch { pipeline, groups: [x, y], buffers } in dispatches {
            let entries = (0..).zip(buffers).map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            });
            let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &entries.collect::<Vec<_>>(),
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(*x as u32, *y as u32, 1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for all that was submitted, and returns the start of `buffer`.
    pub fn read(&self, buffer: &Buffer, words: usize, check: Check) -> Result<Vec<u32>> {
        check()?;
        let copy = self.buffer(bytes(words), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut encoder = self.encoder();
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, bytes(words));
        self.queue.submit([encoder.finish()]);
        let words = self.map(&copy, check);
        // The fault names the cause of whatever else went wrong.
        self.healthy().and(words)
    }

    fn map(&self, buffer: &Buffer, check: Check) -> Result<Vec<u32>> {
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            // Nobody listens after a cancellation.
            let _ = sender.send(result);
        });
        loop {
            self.without_panic(|| self.device.poll(wgpu::PollType::Poll))?.map_err(failure)?;
            match mapped.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => self.healthy().and_then(|()| check())?,
                result => break result.map_err(failure)?.map_err(failure)?,
            }
        }
        Ok(bytemuck::cast_slice(&buffer.get_mapped_range(..).map_err(failure)?).to_vec())
    }

    /// wgpu panics if the driver answers a poll with the loss of the device.
    pub fn without_panic<T>(&self, call: impl FnOnce() -> T) -> Result<T> {
        catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
            let cause = panic.downcast_ref::<String>().map_or("wgpu panicked".into(), one_line);
            Error::Device(self.fault.get_or_init(|| cause).clone())
        })
    }

    fn healthy(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::Device(fault.clone())))
    }

    fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> Buffer {
        let options =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&options)
    }
}

fn bytes(words: usize) -> u64 {
    4 * words as u64
}

fn failure(error: impl ToString) -> Error {
    Error::Device(one_line(error))
}

fn one_line(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
