// Fills one more row, and stores the lists in the pool.

// A list is given room for all the nodes of its parents, so it is made in one go.
const ROOM = 0xffffffffu;

var<workgroup> starts: array<u32, SLOTS>;

fn put(slot: u32, at: u32, node: vec2<u32>) {
    pool[starts[slot] + at] = node;
}

fn overflow() {
    atomicStore(&reports[level.report].overflowed, 1u);
}

fn allot(slot: u32) {
    var size = 0u;
    for (var left = atomicLoad(&unread[slot]); left != 0; left &= left - 1) {
        size += parents[slot * TEAM + firstTrailingBit(left)].size;
    }
    starts[slot] = 0;
    if size != 0 {
        let taken = atomicAdd(&reports[level.report].taken, size);
        if taken < level.capacity && size < level.capacity - taken {
            starts[slot] = 1 + taken;
        } else {
            overflow();
            atomicStore(&unread[slot], 0u);
        }
    }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, place: Place) {
    let job = jobs[level.first_job + id.y];
    let list = list_of(id.x, place.lane);
    let slot = place.lane / TEAM;
    let leads = place.lane % TEAM == 0;
    find_parents(job, list, place.lane);
    if leads {
        allot(slot);
    }
    workgroupBarrier();
    gather(place);
    workgroupBarrier();
    if leads && list < level.lists {
        let size = atomicLoad(&kept[slot]);
        lists[job.output + list] = vec2(starts[slot], size);
        if size > level.longest {
            overflow();
        }
    }
    sign_off(place.lane);
}
