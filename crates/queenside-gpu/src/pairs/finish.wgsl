// Fills the last row of a fan's stem, and counts the last two queens of each of its sets of rows.
//
// The lists stay in workgroup memory. Each 32 nodes are transposed, to a word for each diagonal with
// a bit for each node. The ways to finish on two squares are then the bits that both have. A lane
// serves one list and one set of rows, and holds a sum for each pair of free columns.
//
// The host defines WORDS. It repeats each line that ends in `each ...` for every free column, pair
// of them, node of a word, or swap of a transposition: unrolled, the values all stay in registers.

const ROOM = 32 * WORDS;
// A matrix is 32 words and a gap, so that lanes which each transpose their own share no bank.
const MATRIX = 33u;
const NO_ROWS = 0xffffffffu;

// For each lane of each fan, a byte for the diagonal and the antidiagonal of each of its two rows.
@group(0) @binding(6) var<storage> fans: array<u32>;
// For each set of columns, a count for each lane.
@group(0) @binding(7) var<storage, read_write> tables: array<atomic<u32>>;

// By word, then slot. The matrix of antidiagonals follows that of diagonals.
var<workgroup> matrices: array<u32, WORDS * SLOTS * 2 * MATRIX>;
var<workgroup> has_more: atomic<u32>;
var<workgroup> goes_on: u32;
var<workgroup> half_solutions: atomic<u32>;

fn matrix_of(slot: u32, word: u32) -> u32 {
    return (word * SLOTS + slot) * 2 * MATRIX;
}

fn put(slot: u32, at: u32, node: vec2<u32>) {
    let place = matrix_of(slot, at / 32) + at % 32;
    matrices[place] = node.x;
    matrices[place + MATRIX] = node.y;
}

fn size_of(slot: u32) -> u32 {
    return min(atomicLoad(&kept[slot]), ROOM);
}

// Fills the matrix out with dead nodes. One lane turns it in its registers, which takes fewer
// operations than a ballot for each diagonal, and needs no subgroups.
fn transpose_nodes(start: u32, nodes: u32) {
    var m$a = select(DEAD.x, matrices[start + $a], $a < nodes); // each node
    { let t = ((m$a >> $shift) ^ m$b) & $mask; m$b ^= t; m$a ^= t << $shift; } // each swap
    matrices[start + $a] = m$a; // each node
}

fn transpose_lists(lane: u32) {
    let size = size_of(lane / 2 % SLOTS);
    for (var matrix = lane; 32 * (matrix / (2 * SLOTS)) < size; matrix += LANES) {
        transpose_nodes(matrix * MATRIX, size - 32 * (matrix / (2 * SLOTS)));
    }
}

// `lines` are the places of the diagonal and the antidiagonal of a row's first column.
fn safe_nodes(lines: vec2<u32>, column: u32) -> u32 {
    return ~(matrices[lines.x + column] | matrices[lines.y + column]);
}

// Returns what it added.
fn add(table: u32, used: u32, columns: vec2<u32>, rows: vec4<u32>, sum: u32) -> u32 {
    // In a quarter, as on the board, queens attack if they are as many columns apart as rows.
    if sum == 0 || columns.y - columns.x == max(rows.y, rows.w) - min(rows.y, rows.w) {
        return 0;
    }
    atomicAdd(&tables[table + TEAM * sets[used | (1u << columns.x) | (1u << columns.y)]], sum);
    return sum;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, place: Place) {
    let job = jobs[level.first_job + id.y];
    let lane = place.lane;
    let slot = lane / TEAM;
    let used = columns_of(list_of(id.x, lane));
    let packed = fans[job.fan * TEAM + lane % TEAM];
    let rows = (vec4(packed) >> vec4(0, 8, 16, 24)) & vec4(255);
    var free = ((1u << level.width) - 1) ^ used;
    let c$a = firstTrailingBit(free); free &= free - 1; // each column
    var sum$a_$b = 0u; // each pair
    if lane == 0 {
        atomicStore(&has_more, 0u);
        atomicStore(&half_solutions, 0u);
    }
    find_parents(job, list_of(id.x, lane), lane);

    // A list that outgrows workgroup memory is finished in turns, so no node is lost.
    loop {
        if gather(place) {
            atomicStore(&has_more, 1u);
        }
        workgroupBarrier();
        transpose_lists(lane);
        let size = select(size_of(slot), 0, packed == NO_ROWS);
        workgroupBarrier();
        for (var word = 0u; 32 * word < size; word++) {
            let lines = rows + matrix_of(slot, word) + vec4(0, MATRIX, 0, MATRIX);
            let upper$a = safe_nodes(lines.xy, c$a); // each column
            let lower$a = safe_nodes(lines.zw, c$a); // each column
            sum$a_$b += countOneBits(upper$a & lower$b) + countOneBits(upper$b & lower$a); // each pair
        }
        if lane % TEAM == 0 {
            atomicStore(&kept[slot], 0u);
        }
        if lane == 0 {
            goes_on = atomicExchange(&has_more, 0u);
        }
        if workgroupUniformLoad(&goes_on) == 0 {
            break;
        }
    }

    var found = 0u;
    let table = job.output + lane % TEAM;
    found += add(table, used, vec2(c$a, c$b), rows, sum$a_$b); // each pair
    atomicAdd(&half_solutions, found);
    sign_off(lane);
    found = atomicLoad(&half_solutions);
    if lane == 0 && found != 0 {
        let before = atomicAdd(&reports[level.report].half_solutions[0], found);
        if before + found < before {
            atomicAdd(&reports[level.report].half_solutions[1], 1u);
        }
    }
}
