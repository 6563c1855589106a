//! One turn back for two players, whose corrections are each other's negatives.
//!
//! A turn's scores lead to positions that lie side by side, so a row is a short dense band. Single
//! precision will do, since the caller measures what is left and corrects again.

use super::row::Row;
use crate::runtime::parallel;

/// Room for every score from the least to the most, in whole vectors.
const WIDTH: usize = 56;

/// Positions to a task.
const CHUNK: usize = 2048;

/// Smaller corrections are dropped, to keep the sums clear of slow subnormal numbers.
const NEGLIGIBLE: f64 = 1e-25;

/// The chance of coming to each of a run of positions.
type Chances = [f32; WIDTH];

/// Where a turn's run begins, and the place of its chances in [`Bands::chances`].
struct Band {
    first: u32,
    kind: u32,
}

/// The turns of a two-player tier.
#[derive(Default)]
pub struct Bands {
    bands: Vec<Band>,
    /// Most turns are played like the one before, and share its chances, which spares the cache.
    chances: Vec<Chances>,
    after: Vec<f32>,
}

impl Bands {
    /// What the time that is fitted to more players is divided by, for a solve with bands.
    pub const SPEED_UP: f64 = 3.0;

    /// The most memory that a position takes.
    pub const BYTES: usize = size_of::<Band>() + size_of::<Chances>() + size_of::<f32>();

    /// `None` unless every turn's positions lie side by side, as those of a table do.
    pub fn new(rows: &[Row]) -> Option<Self> {
        let mut distinct = Vec::with_capacity(rows.len());
        let band = |row: &Row| {
            let first = *row.links.iter().min()?;
            let mut chances = [0.0_f32; WIDTH];
            for (&link, &chance) in row.links.iter().zip(&row.chances) {
                if (link as usize) < rows.len() {
                    *chances.get_mut((link - first) as usize)? += chance as f32;
                }
            }
            if distinct.last() != Some(&chances) {
                distinct.push(chances);
            }
            Some(Band { first, kind: distinct.len() as u32 - 1 })
        };
        let bands = rows.iter().map(band).collect::<Option<_>>()?;
        Some(Self { bands, chances: distinct, after: vec![0.0; rows.len() + WIDTH] })
    }

    /// Takes the mover's numbers one turn back.
    pub fn turn(&mut self, after: &[f64], before: &mut [f64]) {
        for (narrow, &after) in self.after.iter_mut().zip(after) {
            *narrow = if after.abs() < NEGLIGIBLE { 0.0 } else { after as f32 };
        }
        parallel::map(before.chunks_mut(CHUNK).zip(self.bands.chunks(CHUNK)), |(before, bands)| {
            for (before, band) in before.iter_mut().zip(bands) {
                let after = self.after[band.first as usize..][..WIDTH].as_chunks::<8>().0;
                let (chances, mut sums) = (&self.chances[band.kind as usize], [0.0; 8]);
                for (chances, after) in chances.as_chunks::<8>().0.iter().zip(after) {
                    sums = std::array::from_fn(|at| sums[at] + chances[at] * after[at]);
                }
                let sums: [f32; 4] = std::array::from_fn(|at| sums[at] + sums[at + 4]);
                *before = -f64::from((sums[0] + sums[2]) + (sums[1] + sums[3]));
            }
        });
    }
}
