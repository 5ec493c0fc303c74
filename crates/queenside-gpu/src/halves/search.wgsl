// Extends seeds over the rows of a second quarter, and tallies them by the columns left free.
//
// Workgroups take tasks from one counter, and their lanes take a task's items from another. A lane
// searches depth first, one node a step, and every step runs the same few instructions, so lanes
// stay together wherever they are in their trees. Eight steps make a round. A workgroup whose
// rounds run out saves its lanes, and goes on in the next dispatch, so a unit may be of any size.
//
// The host defines LANES, STACK_WORDS, TABLE_WORDS, SPILLS and ROW_SLOTS.

struct Parameters {
    tasks: u32,
    // What each workgroup may spend in this dispatch.
    rounds: u32,
    // The entries of one table.
    entries: u32,
    // The columns of the quarter, and how many a half-solution leaves free.
    width: u32,
    spare: u32,
    // How often each lane signs. The compiler must not know it.
    signatures: u32,
}

struct Task {
    first_seed: u32,
    items: u32,
    // An item is a seed and every (1 << spread)th column of its next row: `comb`, shifted.
    spread: u32,
    comb: u32,
    // Where its rows start in `geometry`.
    rows: u32,
    // The set of columns of its first table, where that starts in `tables`, and the size of all.
    columns: u32,
    table: u32,
    words: u32,
}

struct Report {
    // These two start from 0 in each dispatch.
    signatures: atomic<u32>,
    rounds: atomic<u32>,
    next_task: atomic<u32>,
    // For each task: the items finished, then the half-solutions found, low word first.
    // After them, for each workgroup: its unfinished task plus 1, or 0, and that task's next item.
    books: array<u32>,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> seeds: array<u32>;
@group(0) @binding(2) var<storage> tasks: array<Task>;
// The 256 places, then each set of rows.
@group(0) @binding(3) var<storage> geometry: array<u32>;
@group(0) @binding(4) var<storage, read_write> tables: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> saved: array<u32>;
@group(0) @binding(6) var<storage, read_write> report: Report;

// A lane's words lie LANES apart, so lanes never share a bank, whatever their depths.
var<workgroup> stack: array<u32, STACK_WORDS>;
// Tallies are made here, where atomics are cheap, and added to `tables` after each turn. With SPILLS,
// the entries that do not fit go straight there.
var<workgroup> table: array<atomic<u32>, TABLE_WORDS>;
var<workgroup> places: array<u32, 256>;
// The row to fill and the one after it, by the number of free columns.
// A row is `open << 16 | antidiagonal << 8 | diagonal`, and the one after the last is 0.
var<workgroup> rows: array<vec2<u32>, ROW_SLOTS>;

// What the first lane tells the others.
var<workgroup> turn: Turn;
var<workgroup> next_item: atomic<u32>;
// What the lanes did in this turn.
var<workgroup> items_finished: atomic<u32>;
var<workgroup> half_solutions: atomic<u32>;
var<workgroup> rounds_spent: atomic<u32>;
var<workgroup> signatures: atomic<u32>;

// A workgroup's time on one task within one dispatch. It is over when `rounds` is 0.
struct Turn {
    task: u32,
    rounds: u32,
    resumed: u32,
}

// `free columns << 16 | squares to try`, diagonals, antidiagonals.
var<private> node: vec3<u32>;
// Where the next node would go on the stack. Only nodes with squares left to try are kept there.
var<private> top: u32;
// Where the table of this lane's unit starts among those of the task, and they in `tables`.
var<private> unit_table: u32;
var<private> task_table: u32;
var<private> found: u32;

fn is_busy() -> bool {
    return (node.x & 0xffff) != 0;
}

fn safe_squares(row: u32, free: u32, diagonals: u32, antidiagonals: u32) -> u32 {
    let attacked = (diagonals >> (row & 31)) | (antidiagonals >> ((row >> 8) & 31));
    return (row >> 16) & free & ~attacked;
}

fn tally(free: u32) {
    let at = unit_table + (places[free >> 8] >> 16) + (places[free & 255] & 0xffff);
    found++;
    if SPILLS && at >= TABLE_WORDS {
        atomicAdd(&tables[task_table + at], 1u);
    } else {
        atomicAdd(&table[at], 1u);
    }
}

fn start(task: Task, item: u32) {
    let seed = 3 * (task.first_seed + (item >> task.spread));
    let free = (1u << parameters.width) - 1;
    let share = task.comb << (item & ((1u << task.spread) - 1));
    node.y = seeds[seed];
    node.z = seeds[seed + 1];
    node.x = (free << 16) | (share & safe_squares(rows[parameters.width].x, free, node.y, node.z));
    unit_table = (seeds[seed + 2] - task.columns) * parameters.entries;
    if parameters.spare == parameters.width {
        tally(free);
    }
}

// Places one queen, and moves to the next node that has a square to try.
fn advance() {
    if is_busy() {
        let free_columns = countOneBits(node.x >> 16);
        let row = rows[free_columns];
        let queen = node.x & (0 - node.x);
        node.x ^= queen;
        let free = (node.x >> 16) ^ queen;
        let diagonals = node.y | (queen << (row.x & 31));
        let antidiagonals = node.z | (queen << ((row.x >> 8) & 31));
        let safe = safe_squares(row.y, free, diagonals, antidiagonals);
        if free_columns == parameters.spare + 1 {
            tally(free);
        }
        if safe != 0 {
            if is_busy() {
                stack[top] = node.x;
                stack[top + LANES] = node.y;
                stack[top + 2 * LANES] = node.z;
                top += 3 * LANES;
            }
            node = vec3((free << 16) | safe, diagonals, antidiagonals);
        } else if !is_busy() && top >= LANES {
            top -= 3 * LANES;
            node = vec3(stack[top], stack[top + LANES], stack[top + 2 * LANES]);
        }
    }
}

fn search(task: Task, budget: u32) {
    var rounds = 0u;
    var finished = 0u;
    found = 0;
    for (; rounds < budget; rounds++) {
        if !is_busy() {
            let item = atomicAdd(&next_item, 1u);
            if item >= task.items {
                break;
            }
            start(task, item);
        }
        // A whole warp waits while one lane fetches a seed, so it is not done at every step.
        advance(); advance(); advance(); advance();
        advance(); advance(); advance(); advance();
        finished += u32(!is_busy());
    }
    atomicAdd(&items_finished, finished);
    atomicAdd(&half_solutions, found);
    atomicMax(&rounds_spent, rounds);
}

fn flush(task: Task, lane: u32) {
    for (var at = lane; at < min(task.words, TABLE_WORDS); at += LANES) {
        let count = atomicExchange(&table[at], 0u);
        if count != 0 {
            atomicAdd(&tables[task.table + at], count);
        }
    }
}

// A workgroup saves five words for each lane, and then its stack.
const SAVED_WORDS = 5 * LANES + STACK_WORDS;

fn save(group: u32, lane: u32) {
    let base = group * SAVED_WORDS;
    saved[base + lane] = node.x;
    saved[base + lane + LANES] = node.y;
    saved[base + lane + 2 * LANES] = node.z;
    saved[base + lane + 3 * LANES] = unit_table;
    saved[base + lane + 4 * LANES] = top;
    for (var at = lane; at < top; at += LANES) {
        saved[base + 5 * LANES + at] = stack[at];
    }
}

fn restore(group: u32, lane: u32) {
    let base = group * SAVED_WORDS;
    node.x = saved[base + lane];
    node.y = saved[base + lane + LANES];
    node.z = saved[base + lane + 2 * LANES];
    unit_table = saved[base + lane + 3 * LANES];
    top = saved[base + lane + 4 * LANES];
    for (var at = lane; at < top; at += LANES) {
        stack[at] = saved[base + 5 * LANES + at];
    }
}

fn bookmark(group: u32) -> u32 {
    return 3 * parameters.tasks + 2 * group;
}

// The first lane finds the task to work on: the one left unfinished, or a new one.
fn open_turn(group: u32, rounds: u32) {
    let unfinished = report.books[bookmark(group)];
    turn = Turn(unfinished - 1, rounds, unfinished);
    atomicStore(&next_item, select(0u, report.books[bookmark(group) + 1], unfinished != 0));
    if unfinished == 0 && rounds != 0 {
        turn.task = atomicAdd(&report.next_task, 1u);
        turn.rounds = select(0u, rounds, turn.task < parameters.tasks);
    }
    atomicStore(&items_finished, 0u);
    atomicStore(&half_solutions, 0u);
    atomicStore(&rounds_spent, 0u);
}

// The first lane books what was done, and returns the rounds left for another task.
fn close_turn(group: u32, task: Task) -> u32 {
    let receipt = 3 * turn.task;
    let items = report.books[receipt] + atomicLoad(&items_finished);
    let before = report.books[receipt + 1];
    let after = before + atomicLoad(&half_solutions);
    report.books[receipt] = items;
    report.books[receipt + 1] = after;
    report.books[receipt + 2] += u32(after < before);

    let finished = items == task.items;
    report.books[bookmark(group)] = select(turn.task + 1, 0u, finished);
    report.books[bookmark(group) + 1] = atomicLoad(&next_item);

    let searched = atomicLoad(&rounds_spent);
    atomicAdd(&report.rounds, searched);
    let spent = searched + task.words / LANES + 1;
    return select(0u, turn.rounds - spent, finished && spent < turn.rounds);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let group = id.x;
    for (var at = lane; at < TABLE_WORDS; at += LANES) {
        atomicStore(&table[at], 0u);
    }
    for (var at = lane; at < 256; at += LANES) {
        places[at] = geometry[at];
    }
    top = lane;
    if lane == 0 {
        atomicStore(&signatures, 0u);
        open_turn(group, parameters.rounds);
    }

    var now = workgroupUniformLoad(&turn);
    while now.rounds != 0 {
        let task = tasks[now.task];
        task_table = task.table;
        if lane < ROW_SLOTS {
            rows[lane] = vec2(geometry[task.rows + lane], geometry[task.rows + lane - 1]);
        }
        if now.resumed != 0 {
            restore(group, lane);
        }
        workgroupBarrier();
        search(task, now.rounds);
        workgroupBarrier();
        flush(task, lane);
        if lane == 0 {
            open_turn(group, close_turn(group, task));
        }
        now = workgroupUniformLoad(&turn);
    }
    if now.resumed != 0 {
        save(group, lane);
    }

    // A driver that rations an invocation's iterations cuts every loop short once they are used up.
    // So if this last loop runs in full, all before it did.
    for (var signature = 0u; signature < parameters.signatures; signature++) {
        atomicAdd(&signatures, 1u);
    }
    workgroupBarrier();
    if lane == 0 {
        atomicAdd(&report.signatures, atomicLoad(&signatures));
    }
}
