//! The value of a roll as a graph of maxima and means, in which each is worked out once.

use std::ops::{Add, Mul};

use hashbrown::HashMap;

use super::hands::Pick;
use crate::numeric::sort::StableSort;

/// One value, or a batch of them.
pub trait Number: Copy + Add<Output = Self> + Mul<f64, Output = Self> {
    fn larger(self, other: Self) -> Self;
}

impl Number for f64 {
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        crate::numeric::lanes::larger(self, other)
    }
}

/// A value that is known before the roll's is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Kept(Pick),
    Farkle,
    SpentKept(Pick),
    SpentFarkle,
    /// Rolling the same hand at the same total.
    SpentRoll,
    /// The game is won.
    Won,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Input(Input),
    Best(Vec<u32>),
    /// Cells with their weights.
    Mean(Vec<(u32, u64)>),
}

impl Node {
    fn cells(&self) -> Vec<u32> {
        match self {
            Self::Input(_) => Vec::new(),
            Self::Best(cells) => cells.clone(),
            Self::Mean(faces) => faces.iter().map(|&(cell, _)| cell).collect(),
        }
    }
}

/// Nodes, each known by its *cell*, and the sum that they lead to.
#[derive(Default)]
pub struct Graph {
    /// By cell: the node, and the longest chain of nodes that it is made from.
    nodes: Vec<(Node, u32)>,
    cells: HashMap<Node, u32>,
    /// The value of the roll: each term's chance times the best of its cells.
    terms: Vec<(Vec<u32>, f64)>,
}

impl Graph {
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn input(&mut self, input: Input) -> u32 {
        self.node(Node::Input(input))
    }

    pub fn best(&mut self, cells: Vec<u32>) -> u32 {
        match self.rivals(cells) {
            only if only.len() == 1 => only[0],
            cells => self.node(Node::Best(cells)),
        }
    }

    pub fn mean(&mut self, mut weighted: Vec<(u32, u64)>) -> u32 {
        weighted.stable_sort();
        let merged = weighted
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| (alike[0].0, alike.iter().map(|face| face.1).sum()));
        match Vec::from_iter(merged) {
            only if only.len() == 1 => only[0].0,
            merged => self.node(Node::Mean(merged)),
        }
    }

    pub fn add_term(&mut self, cells: Vec<u32>, chance: f64) {
        self.terms.push((self.rivals(cells), chance));
    }

    /// Those of `cells` that can be the best, each once.
    fn rivals(&self, mut cells: Vec<u32>) -> Vec<u32> {
        let is_won = |&&cell: &&u32| self.nodes[cell as usize].0 == Node::Input(Input::Won);
        if let Some(&won) = cells.iter().find(is_won) {
            return vec![won];
        }
        cells.stable_sort();
        cells.dedup();
        cells
    }

    fn node(&mut self, node: Node) -> u32 {
        *self.cells.entry(node).or_insert_with_key(|node| {
            let depth = node.cells().into_iter().map(|cell| self.nodes[cell as usize].1 + 1).max();
            self.nodes.push((node.clone(), depth.unwrap_or(0)));
            self.nodes.len() as u32 - 1
        })
    }

    /// The same where a gain of `enough` wins the game. Many nodes then fall together.
    pub fn won_by(&self, enough: usize) -> Self {
        let wins = |input| matches!(input, Input::Kept(pick) | Input::SpentKept(pick) if pick.gain >= enough);
        // The second copy leaves out the nodes that only lost to a win.
        self.copy(|input| if wins(input) { Input::Won } else { input }).copy(|input| input)
    }

    /// The nodes that the terms need, with each input `replaced`.
    fn copy(&self, replaced: impl Fn(Input) -> Input) -> Self {
        let mut is_needed = vec![false; self.nodes.len()];
        self.terms
            .iter()
            .flat_map(|(cells, _)| cells)
            .for_each(|&cell| is_needed[cell as usize] = true);
        for (cell, (node, _)) in self.nodes.iter().enumerate().rev() {
            if is_needed[cell] {
                node.cells().into_iter().for_each(|cell| is_needed[cell as usize] = true);
            }
        }
        let (mut copy, mut moved) = (Self::default(), vec![0; self.nodes.len()]);
        for (cell, (node, _)) in self.nodes.iter().enumerate().filter(|&(cell, _)| is_needed[cell])
        {
            let to = |cell: u32| moved[cell as usize];
            moved[cell] = match node {
                Node::Input(input) => copy.input(replaced(*input)),
                Node::Best(cells) => copy.best(cells.iter().copied().map(to).collect()),
                Node::Mean(faces) => {
                    copy.mean(faces.iter().map(|&(cell, weight)| (to(cell), weight)).collect())
                }
            };
        }
        for (cells, chance) in &self.terms {
            copy.add_term(cells.iter().map(|&cell| moved[cell as usize]).collect(), *chance);
        }
        copy
    }
}

/// Does `$work` with a `$length` that the compiler knows, if it is a common one.
macro_rules! unrolled {
    ($any:expr, $length:ident => $work:expr) => {
        unrolled!($any, $length => $work, 1 2 3 4 5 6 7 8)
    };
    ($any:expr, $length:ident => $work:expr, $($known:literal)*) => {
        match $any {
            $($known => { let $length = $known; $work })*
            $length => $work,
        }
    };
}

/// Steps of one length, so that the loop over them is foreseen. Each names its cell and then the
/// cells that it is made from.
#[derive(Default)]
struct Run {
    length: usize,
    cells: Vec<u32>,
    /// For means, the chance of each cell that is read. For terms, that of each term.
    chances: Vec<f64>,
}

/// A graph's sums, in an order in which each needs only those before it.
#[derive(Default)]
pub struct Circuit {
    cells: usize,
    inputs: Vec<(u32, Input)>,
    /// A run without chances takes the best of its cells, and one with them their mean.
    steps: Vec<Run>,
    terms: Vec<Run>,
}

impl Circuit {
    pub fn new(graph: &Graph) -> Self {
        let mut circuit = Self { cells: graph.nodes.len(), ..Self::default() };
        let shape = |&(_, (node, depth)): &(u32, &(Node, u32))| {
            (*depth, matches!(node, Node::Mean(_)), node.cells().len())
        };
        let mut nodes =
            Vec::from_iter((0..).zip(&graph.nodes).map(|node| (shape(&node), node.0, &node.1.0)));
        nodes.stable_sort_by_key(|&(shape, cell, _)| (shape, cell));
        for alike in nodes.chunk_by(|a, b| a.0 == b.0) {
            let mut run = Run { length: alike[0].0.2, ..Run::default() };
            for &(_, cell, node) in alike {
                match node {
                    Node::Input(input) => circuit.inputs.push((cell, *input)),
                    _ => run.cells.extend([cell].into_iter().chain(node.cells())),
                }
                if let Node::Mean(faces) = node {
                    let all: f64 = faces.iter().map(|&(_, weight)| weight as f64).sum();
                    run.chances.extend(faces.iter().map(|&(_, weight)| weight as f64 / all));
                }
            }
            circuit.steps.extend(Some(run).filter(|run| run.length > 0));
        }
        let mut terms = Vec::from_iter(&graph.terms);
        terms.stable_sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        for alike in terms.chunk_by(|(a, _), (b, _)| a.len() == b.len()) {
            let mut run = Run { length: alike[0].0.len(), ..Run::default() };
            for same in alike.chunk_by(|(a, _), (b, _)| a == b) {
                run.cells.extend(&same[0].0);
                run.chances.push(same.iter().map(|(_, chance)| chance).sum());
            }
            circuit.terms.push(run);
        }
        circuit
    }

    /// The value of rolling the hand. What was worked out on the way is left in `cells`.
    #[inline(always)]
    pub fn value<V: Number>(&self, read: impl Fn(Input) -> V, cells: &mut Vec<V>) -> V {
        let zero = read(Input::Won) * 0.0;
        if cells.len() < self.cells {
            cells.resize(self.cells, zero);
        }
        let cells = &mut cells[..];
        for &(cell, input) in &self.inputs {
            cells[cell as usize] = read(input);
        }
        for run in &self.steps {
            unrolled!(run.length, length => run.work_out(length, cells));
        }
        let mut sum = zero;
        for run in &self.terms {
            unrolled!(run.length, length => {
                for (term, &chance) in run.cells.chunks_exact(length).zip(&run.chances) {
                    sum = sum + best_of(term, cells) * chance;
                }
            });
        }
        sum
    }
}

impl Run {
    #[inline(always)]
    fn work_out<V: Number>(&self, length: usize, cells: &mut [V]) {
        let steps = self.cells.chunks_exact(length + 1);
        if self.chances.is_empty() {
            for step in steps {
                cells[step[0] as usize] = best_of(&step[1..], cells);
            }
            return;
        }
        for (step, chances) in steps.zip(self.chances.chunks_exact(length)) {
            let mut mean = cells[step[1] as usize] * chances[0];
            for at in 1..length {
                mean = mean + cells[step[at + 1] as usize] * chances[at];
            }
            cells[step[0] as usize] = mean;
        }
    }
}

#[inline(always)]
fn best_of<V: Number>(among: &[u32], cells: &[V]) -> V {
    let mut best = cells[among[0] as usize];
    for &cell in &among[1..] {
        best = best.larger(cells[cell as usize]);
    }
    best
}
