// Filters with a subgroup to each list: a ballot gives every node that is kept its place.
//
// The host defines FILTERERS, and IS_WIDE for subgroups of more than 32 lanes. None has more than 64.

struct Place {
    @builtin(local_invocation_index) lane: u32,
    @builtin(subgroup_id) subgroup: u32,
    @builtin(num_subgroups) subgroups: u32,
    @builtin(subgroup_invocation_id) rank: u32,
    @builtin(subgroup_size) size: u32,
}

// How far each slot has read in its first unread parent. It holds only after a call of `gather`.
var<workgroup> offsets: array<u32, SLOTS>;
var<private> has_gathered: bool;

fn ones(ballot: vec2<u32>) -> u32 {
    return countOneBits(ballot.x) + select(0u, countOneBits(ballot.y), IS_WIDE);
}

fn first_of(slot: u32, left: u32) -> Parent {
    return parents[slot * TEAM + firstTrailingBit(left) % TEAM];
}

fn fetch(parent: Parent, at: u32) -> vec2<u32> {
    // `select` reads both of its values.
    let is_within = at < parent.size;
    return select(DEAD, pool[select(0u, parent.start + at, is_within)], is_within);
}

// Goes on until each slot is near ROOM nodes or has read its parents. Returns whether any has more.
fn gather(place: Place) -> bool {
    let bit = 1u << (place.rank % 32);
    let before = select(vec2(bit - 1, 0), vec2(0xffffffff, bit - 1), place.rank >= 32);
    var has_more = false;
    let stride = min(place.subgroups, FILTERERS);
    for (var slot = select(SLOTS, place.subgroup, place.subgroup < stride); slot < SLOTS; slot += stride) {
        var left = atomicLoad(&unread[slot]);
        var next = select(0u, offsets[slot], has_gathered);
        var parent = first_of(slot, left);
        var ahead = fetch(parent, next + place.rank);
        var count = 0u;
        var own = 0u;
        while left != 0 && count <= ROOM - place.size {
            let node = ahead;
            let queen = parent.queen;
            // The next load is started first, to hide its delay.
            next += place.size;
            if next >= parent.size {
                left &= left - 1;
                next = 0;
                parent = first_of(slot, left);
            }
            ahead = fetch(parent, next + place.rank);

            let is_kept = is_safe(node, queen);
            let ballot = subgroupBallot(is_kept).xy;
            if is_kept {
                put(slot, count + ones(ballot & before), node | queen);
                own++;
            }
            count += ones(ballot);
        }
        // Vulkan promises neither whole subgroups nor that their lanes stay together.
        let together = subgroupAdd(vec2(own, 1));
        if any(together != vec2(count, place.size)) || place.subgroups * place.size != LANES {
            atomicStore(&is_unsound, 1u);
        }
        if place.rank == 0 {
            atomicStore(&unread[slot], left);
            atomicStore(&kept[slot], count);
            offsets[slot] = next;
        }
        has_more |= left != 0;
    }
    has_gathered = true;
    return has_more;
}
