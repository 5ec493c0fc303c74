// Multiplies each entry of the leading colour's tables by its partner in the trailing colour's.
//
// Sums have 128 bits, lowest word first. They add at most 2^17 products of two 32-bit counts and a
// 9-bit weight, so they stay below 2^90.
//
// The host defines LANES and UNITS_PER_GROUP.

struct Parameters {
    units: u32,
    entries: u32,
    stride: u32,
}

struct Unit {
    weight: u32,
    limit: i32,
    // Where its first entries are.
    tables: vec2<u32>,
}

struct Sums {
    solutions: vec4<u32>,
    // Two sums of 64 bits: of all entries, for the host to hold against what the lanes found, and of
    // those that have a weight.
    half_solutions: vec4<u32>,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> units: array<Unit>;
@group(0) @binding(2) var<storage> ranks: array<i32>;
@group(0) @binding(3) var<storage> leading: array<u32>;
@group(0) @binding(4) var<storage> trailing: array<u32>;
@group(0) @binding(5) var<storage, read_write> report: array<Sums>;

var<workgroup> of_lanes: array<Sums, LANES>;

fn plus(a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    var sum = a + b;
    let wrapped = sum < a;
    let into_y = u32(wrapped.x);
    sum.y += into_y;
    let into_z = u32(wrapped.y || sum.y < into_y);
    sum.z += into_z;
    sum.w += u32(wrapped.z || sum.z < into_z);
    return sum;
}

fn times(a: u32, b: u32) -> vec2<u32> {
    let low = (a & 0xffff) * (b & 0xffff);
    let middle = (a >> 16) * (b & 0xffff) + (low >> 16);
    let other_middle = (a & 0xffff) * (b >> 16) + (middle & 0xffff);
    return vec2(a * b, (a >> 16) * (b >> 16) + (middle >> 16) + (other_middle >> 16));
}

fn product(a: u32, b: u32, c: u32) -> vec4<u32> {
    let ab = times(a, b);
    return plus(vec4(times(ab.x, c), 0, 0), vec4(0, times(ab.y, c), 0));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let entries = parameters.entries;
    let end = min((id.x + 1) * UNITS_PER_GROUP, parameters.units);
    var sums = Sums();
    for (var index = id.x * UNITS_PER_GROUP; index < end; index++) {
        let unit = units[index];
        for (var entry = lane; entry < entries; entry += LANES) {
            let a = leading[unit.tables.x + entry * parameters.stride];
            let b = trailing[unit.tables.y + (entries - 1 - entry) * parameters.stride];
            let copies = u32(ranks[entry] <= unit.limit) + u32(ranks[entry] < unit.limit);
            sums.solutions = plus(sums.solutions, product(a, b, copies * unit.weight));
            let both = vec2(a + b, u32(a + b < a));
            let weighted = select(vec2(0u), both, copies * unit.weight != 0);
            sums.half_solutions = plus(sums.half_solutions, vec4(both, weighted));
        }
    }
    of_lanes[lane] = sums;
    workgroupBarrier();
    if lane == 0 {
        for (var other = 1u; other < LANES; other++) {
            sums.solutions = plus(sums.solutions, of_lanes[other].solutions);
            sums.half_solutions = plus(sums.half_solutions, of_lanes[other].half_solutions);
        }
        report[id.x] = sums;
    }
}
