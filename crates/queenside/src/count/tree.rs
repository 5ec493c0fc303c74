//! Walks a plain backtracking tree on all threads.

use crate::{Control, Result};

/// Enough subtrees to keep many threads busy and a progress bar moving.
const SUBTREES: usize = 1 << 12;

/// A subtree with this few steps to go ends too soon to be worth interrupting.
const SHALLOW: u32 = 8;

pub trait Node: Copy + Send + Sync {
    /// 0 for a solution.
    fn steps_left(&self) -> u32;

    fn for_each_child(&self, visit: impl FnMut(Self));

    /// What a solution adds to the count.
    fn weight(&self) -> u128 {
        1
    }
}

/// The total weight of the solutions below `roots`, which are all of one depth.
pub fn count<N: Node>(mut roots: Vec<N>, control: &Control) -> Result<u128> {
    while roots.len() < SUBTREES && roots.first().is_some_and(|node| node.steps_left() > 0) {
        let mut children = Vec::new();
        roots.iter().for_each(|node| node.for_each_child(|child| children.push(child)));
        roots = children;
    }
    let subtree = |(): &mut (), &root: &N| {
        let weight = below(root, control);
        // A walk that was stopped has returned too little.
        control.check().map(|()| weight)
    };
    control.sum(&roots, "subtrees", || (), subtree)
}

fn below<N: Node>(node: N, control: &Control) -> u128 {
    match node.steps_left() {
        0 => node.weight(),
        steps if steps > SHALLOW && control.check().is_err() => 0,
        _ => {
            let mut total = 0;
            node.for_each_child(|child| total += below(child, control));
            total
        }
    }
}
