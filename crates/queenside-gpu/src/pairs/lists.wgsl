// What both shaders of pair counting share: a workgroup makes SLOTS lists, each from its parents.
//
// A node is its diagonals and its antidiagonals. A list holds the nodes that have used one set of
// columns. Its parents are the lists for that set less one column, and it keeps their nodes in which
// that column is safe in the job's row.
//
// The host defines LANES, SLOTS and SIGNATURE. Another file defines `Place` and `gather`, and the shader
// defines ROOM and `put`.

struct Level {
    first_job: u32,
    // Where the sets of this level's size start in `sets`, and how many there are.
    first_set: u32,
    lists: u32,
    // The nodes that the pool may hold, and that one list may.
    capacity: u32,
    longest: u32,
    // The columns of a second quarter.
    width: u32,
    report: u32,
    // How often each lane signs. The compiler must not know it.
    signatures: u32,
}

struct Job {
    first_parent: u32,
    // Its first list, or its table.
    output: u32,
    // Four bits for each member of a set: the column of the quarter that it stands for.
    columns: vec2<u32>,
    // The row to fill. Its `open` has a bit for each member.
    open: u32,
    diagonal: u32,
    antidiagonal: u32,
    fan: u32,
}

struct Report {
    // The nodes taken from the pool, beside the empty board at its start.
    taken: atomic<u32>,
    // Set if a list did not fit. No table is then touched.
    overflowed: atomic<u32>,
    signed_workgroups: atomic<u32>,
    half_solutions: array<atomic<u32>, 2>,
}

struct Parent {
    start: u32,
    size: u32,
    queen: vec2<u32>,
}

@group(0) @binding(0) var<uniform> level: Level;
@group(0) @binding(1) var<storage> jobs: array<Job>;
// Each set's number among those of its size, and then all sets by size and number.
@group(0) @binding(2) var<storage> sets: array<u32>;
// Each list's start in the pool, and its size.
@group(0) @binding(3) var<storage, read_write> lists: array<vec2<u32>>;
@group(0) @binding(4) var<storage, read_write> pool: array<vec2<u32>>;
@group(0) @binding(5) var<storage, read_write> reports: array<Report>;

// The lanes of a slot: one for each column, or for each set of rows in a fan.
const TEAM = LANES / SLOTS;
// A node in which no square is safe.
const DEAD = vec2(0xffffffffu);

var<workgroup> parents: array<Parent, LANES>;
// For each slot: a bit for each parent that is still to be read, and the nodes kept.
var<workgroup> unread: array<atomic<u32>, SLOTS>;
var<workgroup> kept: array<atomic<u32>, SLOTS>;
var<workgroup> is_unsound: atomic<u32>;

fn list_of(group: u32, lane: u32) -> u32 {
    return group * SLOTS + lane / TEAM;
}

fn columns_of(list: u32) -> u32 {
    return sets[level.first_set + min(list, level.lists - 1)];
}

// Each lane looks up one parent, so that the loads are all under way together.
fn find_parents(job: Job, list: u32, lane: u32) {
    let member = lane % TEAM;
    if member == 0 {
        atomicStore(&unread[lane / TEAM], 0u);
        atomicStore(&kept[lane / TEAM], 0u);
        atomicStore(&is_unsound, 0u);
    }
    let used = columns_of(list);
    var parent = Parent();
    if list < level.lists && atomicLoad(&reports[level.report].overflowed) == 0 {
        if (((used & job.open) >> member) & 1) != 0 {
            let column = (job.columns[member / 8] >> (member % 8 * 4)) & 15;
            let found = lists[job.first_parent + sets[used ^ (1u << member)]];
            parent = Parent(found.x, found.y, vec2(1u) << (column + vec2(job.diagonal, job.antidiagonal)));
        } else if used == 0 && member == 0 {
            // An empty stem has no row to fill, and takes the first quarter as it is.
            let found = lists[job.first_parent];
            parent = Parent(found.x, found.y, vec2(0u));
        }
    }
    parents[lane] = parent;
    workgroupBarrier();
    if parent.size != 0 {
        atomicOr(&unread[lane / TEAM], 1u << member);
    }
    workgroupBarrier();
}

fn is_safe(node: vec2<u32>, queen: vec2<u32>) -> bool {
    return ((node.x & queen.x) | (node.y & queen.y)) == 0;
}

// A driver that rations an invocation's iterations cuts every loop short once they are used up. So
// if this last loop runs in full, all before it did.
fn sign_off(lane: u32) {
    var signature = 0u;
    for (var turn = 0u; turn < level.signatures; turn++) {
        signature = signature * 5 + 1;
    }
    if signature != SIGNATURE {
        atomicStore(&is_unsound, 1u);
    }
    workgroupBarrier();
    if lane == 0 && atomicLoad(&is_unsound) == 0 {
        atomicAdd(&reports[level.report].signed_workgroups, 1u);
    }
}
