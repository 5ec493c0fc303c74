//! A search tree as a still picture.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use queenside::search::{Order, Search, Step, Trace};
use queenside::study::Cell;

use super::title;
use crate::svg::{DARK_WHEN_SMALL, Escaped, INK, LABEL, chequers, open};

const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;
/// The corners of the room that the tree has.
const LEFT: f64 = 92.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 84.0;
const BOTTOM: f64 = HEIGHT - 72.0;

const SOLUTION: &str = "#00875f";
const DEAD_END: &str = "#d55e00";
const BRANCH: &str = "#66707a";

/// A board that the search entered. The root is the first, and its own parent.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: usize,
    depth: usize,
    row: usize,
    column: usize,
    is_solution: bool,
    is_dead_end: bool,
    /// The places of its first and last leaf among all the leaves.
    leaves: (usize, usize),
}

/// The most that there is room to show of a node.
#[derive(Clone, Copy)]
enum Shape {
    Board { side: f64 },
    Circle { radius: f64 },
    Point,
}

pub struct Slide<'a> {
    trace: &'a Trace,
    nodes: Vec<Node>,
    levels: usize,
    /// The pixels between leaves, and between levels.
    pitch: (f64, f64),
}

impl<'a> Slide<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        let (mut nodes, mut current, mut leaf) = (vec![Node::default()], 0, 0);
        for step in &trace.steps {
            let is_leaf = current == nodes.len() - 1;
            match *step {
                Step::Place { row, column } => {
                    leaf += usize::from(!is_leaf);
                    let (depth, leaves) = (nodes[current].depth + 1, (leaf, leaf));
                    let parent = current;
                    nodes.push(Node { parent, depth, row, column, leaves, ..Node::default() });
                    current = nodes.len() - 1;
                }
                Step::Solution => nodes[current].is_solution = true,
                Step::Backtrack => {
                    nodes[current].is_dead_end = is_leaf && !nodes[current].is_solution;
                    current = nodes[current].parent;
                }
                _ => {}
            }
        }
        for index in (1..nodes.len()).rev() {
            let Node { parent, leaves: (_, last), .. } = nodes[index];
            nodes[parent].leaves.1 = nodes[parent].leaves.1.max(last);
        }
        let levels = 1 + nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let pitch = ((RIGHT - LEFT) / (leaf + 1) as f64, (BOTTOM - TOP) / levels as f64);
        Self { trace, nodes, levels, pitch }
    }

    fn shape(&self) -> Shape {
        let (across, down) = self.pitch;
        let side = (0.88 * across).min(0.72 * down).min(120.0);
        let radius = (0.47 * across).min(0.42 * down).min(17.0);
        match side / self.trace.search.n as f64 {
            9.0.. => Shape::Board { side },
            _ if radius >= 6.5 => Shape::Circle { radius },
            _ => Shape::Point,
        }
    }

    fn level(&self, depth: usize) -> f64 {
        TOP + (depth as f64 + 0.5) * self.pitch.1
    }

    fn centre(&self, node: &Node) -> (f64, f64) {
        let middle = (node.leaves.0 + node.leaves.1 + 1) as f64 / 2.0;
        (LEFT + middle * self.pitch.0, self.level(node.depth))
    }

    /// Edges that would cover the same pixels are drawn once, which keeps a large tree's file small.
    fn edges(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inset = if let Shape::Board { side } = self.shape() { side / 2.0 } else { 0.0 };
        let ends = self.nodes[1..].iter().map(|node| {
            let ((x1, y1), (x2, y2)) = (self.centre(&self.nodes[node.parent]), self.centre(node));
            [x1, y1 + inset, x2, y2 - inset].map(|at| at.round() as u32)
        });
        let width = (self.pitch.0 / 3.0).clamp(0.4, 1.4);
        write!(f, r#"<path class="edges" stroke="{BRANCH}" stroke-width="{width:.1}" d=""#)?;
        for [x1, y1, x2, y2] in BTreeSet::from_iter(ends) {
            write!(f, "M{x1} {y1} {x2} {y2}")?;
        }
        writeln!(f, r#""/>"#)
    }

    fn node(&self, f: &mut Formatter<'_>, node: &Node) -> fmt::Result {
        let ((x, y), n) = (self.centre(node), self.trace.search.n);
        let (class, colour) = match node {
            Node { is_solution: true, .. } => ("node solution", SOLUTION),
            Node { is_dead_end: true, .. } => ("node dead-end", DEAD_END),
            _ => ("node", BRANCH),
        };
        match self.shape() {
            Shape::Board { side } => {
                let (x, y, scale) = (x - side / 2.0, y - side / 2.0, side / n as f64);
                let width = if colour == BRANCH { 1.0 } else { 3.5 } / scale;
                write!(
                    f,
                    r#"<g class="{class}" transform="translate({x:.1} {y:.1}) scale({scale:.2})">"#
                )?;
                write!(f, r##"<use xlink:href="#board"/>"##)?;
                let path = std::iter::successors(Some(node), |node| Some(&self.nodes[node.parent]));
                for Node { row, column, .. } in path.take(node.depth) {
                    write!(
                        f,
                        r##"<use xlink:href="#queen" x="{column}" y="{row}" fill="{INK}"/>"##
                    )?;
                }
                writeln!(
                    f,
                    r#"<rect width="{n}" height="{n}" fill="none" stroke="{colour}" stroke-width="{width:.3}"/></g>"#
                )
            }
            Shape::Circle { radius } => {
                let (fill, ink) =
                    if node.is_solution { (SOLUTION, "white") } else { ("white", INK) };
                let text = match self.trace.search.order {
                    _ if node.depth == 0 => String::new(),
                    Order::Rows => (node.column + 1).to_string(),
                    _ => format!("{},{}", node.row + 1, node.column + 1),
                };
                let size = radius * (3.1 / text.len() as f64).min(1.25);
                write!(
                    f,
                    r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{colour}" stroke-width="1.6"/>"#
                )?;
                writeln!(
                    f,
                    r#"<text x="{x:.1}" y="{y:.1}" dy=".36em" font-size="{size:.1}" fill="{ink}">{text}</text>"#
                )
            }
            Shape::Point if node.is_solution => {
                writeln!(
                    f,
                    r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="4" fill="{colour}"/>"#
                )
            }
            Shape::Point => Ok(()),
        }
    }

    fn labels(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Trace { search: Search { n, order, .. }, techniques, result, .. } = self.trace;
        let (level, number) = match order {
            Order::Rows => ("Row", "its queen's column"),
            _ => ("Queen", "its queen's row and column"),
        };
        for depth in 1..self.levels {
            let (y, size) = (self.level(depth), self.pitch.1.min(19.0) * 0.8);
            writeln!(
                f,
                r#"<text x="16" y="{y:.1}" dy=".36em" font-size="{size:.1}" text-anchor="start">{level} {depth}</text>"#
            )?;
        }
        let key = match self.shape() {
            Shape::Board { .. } => "Green is a solution, and orange a dead end.".into(),
            Shape::Circle { .. } => {
                format!("A node shows {number}. Green is a solution, and orange a dead end.")
            }
            Shape::Point => "Each line places a queen, and a green dot is a solution.".into(),
        };
        let cut = match self.trace.cut_short {
            true => format!(". Only the first {} nodes are drawn", Cell::Size(self.nodes.len())),
            false => String::new(),
        };
        let lines = [
            (title(*n, "the search tree"), 38.0, 26.0, INK),
            (format!("With {}{cut}", techniques.join(", ")), 66.0, 16.0, LABEL),
            (result.clone(), HEIGHT - 42.0, 18.0, INK),
            (key, HEIGHT - 16.0, 14.0, LABEL),
        ];
        lines.iter().try_for_each(|(text, y, size, colour)| {
            // A letter is a little over half its size wide.
            let size = (WIDTH / 0.56 / text.chars().count() as f64).min(*size);
            let (x, text) = (WIDTH / 2.0, Escaped(text));
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size:.1}" fill="{colour}">{text}</text>"#
            )
        })
    }
}

impl Display for Slide<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let n = self.trace.search.n;
        open(f, WIDTH, HEIGHT, &title(n, "the search tree"))?;
        let board = fmt::from_fn(|f| chequers(f, n.into(), DARK_WHEN_SMALL));
        writeln!(f, r#"<defs><g id="board">{board}</g></defs>"#)?;
        self.edges(f)?;
        self.nodes.iter().try_for_each(|node| self.node(f, node))?;
        self.labels(f)?;
        writeln!(f, "</svg>")
    }
}
