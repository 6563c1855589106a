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
    /// The better of a pick, and of the same with this larger gain in the spent turn.
    Boosted(Pick, u32),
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
        let wins = |input| match input {
            Input::Kept(pick) | Input::SpentKept(pick) => pick.gain >= enough,
            Input::Boosted(_, gain) => gain as usize >= enough,
            _ => false,
        };
        // The second copy leaves out the nodes that only lost to a win.
        self.copy(|input| if wins(input) { Input::Won } else { input }).copy(|input| input)
    }

    /// The same where no hand is worth more than the `fresh` one, so that a keep of hot dice beats
    /// those that gain no more.
    pub fn with_best_hand(mut self, fresh: usize) -> Self {
        let pick = |cell: &u32| match self.nodes[*cell as usize].0 {
            Node::Input(Input::Kept(pick) | Input::Boosted(pick, _)) => Some(pick),
            _ => None,
        };
        for (cells, _) in &mut self.terms {
            if let Some(hot) = cells.iter().filter_map(pick).find(|pick| pick.left == fresh) {
                cells.retain(|cell| pick(cell).is_none_or(|it| it == hot || it.gain > hot.gain));
            }
        }
        self.copy(|input| input)
    }

    /// In the order in which they were added, where neighbours read much the same cells.
    fn distinct_terms(&self) -> Vec<(Vec<u32>, f64)> {
        let (mut terms, mut places) = (Vec::new(), HashMap::with_capacity(self.terms.len()));
        for (cells, chance) in &self.terms {
            let place = *places.entry(cells).or_insert(terms.len());
            if place == terms.len() {
                terms.push((cells.clone(), 0.0));
            }
            terms[place].1 += chance;
        }
        terms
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

/// Steps of one length, so that the loop over them is foreseen. Each names the places that it
/// reads, and fills the next one.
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
    /// By the graph's cell: where its value is put.
    places: Vec<u32>,
    inputs: Vec<Input>,
    /// A run without chances takes the best of its cells, and one with them their mean.
    steps: Vec<Run>,
    terms: Vec<Run>,
}

impl Circuit {
    pub fn new(graph: &Graph) -> Self {
        let (mut circuit, mut places) = (Self::default(), vec![0; graph.nodes.len()]);
        let shape = |&(_, (node, depth)): &(u32, &(Node, u32))| {
            (*depth, matches!(node, Node::Mean(_)), node.cells().len())
        };
        let mut nodes =
            Vec::from_iter((0..).zip(&graph.nodes).map(|node| (shape(&node), node.0, &node.1.0)));
        nodes.stable_sort_by_key(|&(shape, cell, _)| (shape, cell));
        nodes.iter().zip(0..).for_each(|(&(_, cell, _), place)| places[cell as usize] = place);
        let place = |&cell: &u32| places[cell as usize];
        for alike in nodes.chunk_by(|a, b| a.0 == b.0) {
            let mut run = Run { length: alike[0].0.2, ..Run::default() };
            for &(_, _, node) in alike {
                match node {
                    Node::Input(input) => circuit.inputs.push(*input),
                    _ => run.cells.extend(node.cells().iter().map(place)),
                }
                if let Node::Mean(faces) = node {
                    let all: f64 = faces.iter().map(|&(_, weight)| weight as f64).sum();
                    run.chances.extend(faces.iter().map(|&(_, weight)| weight as f64 / all));
                }
            }
            circuit.steps.extend(Some(run).filter(|run| run.length > 0));
        }
        let mut terms = graph.distinct_terms();
        terms.stable_sort_by_key(|(cells, _)| cells.len());
        circuit.terms.extend(terms.chunk_by(|(a, _), (b, _)| a.len() == b.len()).map(|alike| {
            Run {
                length: alike[0].0.len(),
                cells: alike.iter().flat_map(|(cells, _)| cells).map(place).collect(),
                chances: alike.iter().map(|&(_, chance)| chance).collect(),
            }
        }));
        Self { places, ..circuit }
    }

    /// Where [`Self::value`] leaves the value of one of the graph's cells.
    pub fn place(&self, cell: u32) -> usize {
        self.places[cell as usize] as usize
    }

    /// The value of rolling the hand. What was worked out on the way is left in `cells`.
    #[inline(always)]
    pub fn value<V: Number>(&self, read: impl Fn(Input) -> V, cells: &mut Vec<V>) -> V {
        let zero = read(Input::Won) * 0.0;
        if cells.len() < self.places.len() {
            cells.resize(self.places.len(), zero);
        }
        let (cells, mut filled) = (&mut cells[..], self.inputs.len());
        for (cell, &input) in cells.iter_mut().zip(&self.inputs) {
            *cell = read(input);
        }
        for run in &self.steps {
            let (known, next) = cells.split_at_mut(filled);
            filled += unrolled!(run.length, length => run.work_out(length, known, next));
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
    /// Returns how many of the `next` cells it has filled.
    #[inline(always)]
    fn work_out<V: Number>(&self, length: usize, known: &[V], next: &mut [V]) -> usize {
        let steps = self.cells.chunks_exact(length).zip(next);
        if self.chances.is_empty() {
            for (step, cell) in steps {
                *cell = best_of(step, known);
            }
        } else {
            for ((step, cell), chances) in steps.zip(self.chances.chunks_exact(length)) {
                let mut mean = known[step[0] as usize] * chances[0];
                for at in 1..length {
                    mean = mean + known[step[at] as usize] * chances[at];
                }
                *cell = mean;
            }
        }
        self.cells.len() / length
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
