// Filters with no subgroup operations: a lane claims a place for each node that it keeps.

struct Place {
    @builtin(local_invocation_index) lane: u32,
}

// How far this lane has read: the parents that it has passed, and its place in the next.
var<private> passed: u32;
var<private> next: u32;

// Goes on until each slot has ROOM nodes or has read its parents. Returns whether any lane has more.
fn gather(place: Place) -> bool {
    let slot = place.lane / TEAM;
    var left = atomicLoad(&unread[slot]) & ~passed;
    while left != 0 {
        let parent = parents[slot * TEAM + firstTrailingBit(left)];
        for (; next + place.lane % TEAM < parent.size; next += TEAM) {
            let node = pool[parent.start + next + place.lane % TEAM];
            if is_safe(node, parent.queen) {
                let at = atomicAdd(&kept[slot], 1u);
                if at >= ROOM {
                    return true;
                }
                put(slot, at, node | parent.queen);
            }
        }
        passed |= left & (0 - left);
        left &= left - 1;
        next = 0;
    }
    return false;
}
