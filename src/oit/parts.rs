//! Cuts a frame into parts whose fragments each fit the pool.
//!
//! Parts run in reading order: bands of whole rows, or pieces of one row. Only each part's total
//! is measured, so a crowded part is cut evenly and measured again. Parts that turn out quiet
//! are joined. For a still camera this ends, since a joined part is known to fit and a crowded
//! one only gets smaller. That leaves parts half empty, so those that fit are then spread anew.

use glam::UVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub origin: UVec2,
    pub size: UVec2,
}

impl Part {
    pub fn whole(size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size }
    }

    pub fn contains(self, pixel: UVec2) -> bool {
        pixel.wrapping_sub(self.origin).cmplt(self.size).all()
    }

    fn cut(self, pieces: u32) -> impl Iterator<Item = Self> {
        let axis = usize::from(self.size.y > 1);
        let pieces = pieces.min(self.size[axis]);
        let edge = move |piece: u32| self.size[axis] * piece / pieces;
        (0..pieces).map(move |piece| {
            let mut part = self;
            part.origin[axis] += edge(piece);
            part.size[axis] = edge(piece + 1) - edge(piece);
            part
        })
    }

    /// This part with the one after it, if together they are a band or a piece of a row.
    fn join(self, next: Self, frame_width: u32) -> Option<Self> {
        let axis = if self.origin.y == next.origin.y {
            0
        } else if self.size.x == frame_width && next.size.x == frame_width {
            1
        } else {
            return None;
        };
        let mut joined = self;
        joined.size[axis] += next.size[axis];
        Some(joined)
    }
}

/// A part and the nodes that it asked for.
pub type Measured = (Part, u32);

/// Joins neighbours for as long as their demand together is at most `target`.
pub fn join_quiet(measured: &[Measured], target: u32, frame_width: u32) -> Vec<Measured> {
    let mut joined: Vec<Measured> = Vec::new();
    for &(mut part, mut demand) in measured {
        while let Some(&(before, demand_before)) = joined.last()
            && demand.saturating_add(demand_before) <= target
            && let Some(both) = before.join(part, frame_width)
        {
            joined.pop();
            (part, demand) = (both, demand + demand_before);
        }
        joined.push((part, demand));
    }
    joined
}

/// Cuts each part whose demand is over `limit` into pieces that should ask for `target`.
pub fn cut_crowded(measured: &[Measured], limit: u32, target: u32) -> Vec<Part> {
    let pieces = |demand: u32| if demand > limit { demand.div_ceil(target) } else { 1 };
    measured.iter().flat_map(|&(part, demand)| part.cut(pieces(demand))).collect()
}

/// Fewer bands, if there can be, that should each ask for one share of at most `target`. That is a
/// guess, which takes the demand to be even within each measured band.
pub fn spread(measured: &[Measured], target: u32, frame: UVec2) -> Option<Vec<Part>> {
    let total = total(measured);
    let count = total.div_ceil(target.into()).max(1);
    if count >= measured.len() as u64 || measured.iter().any(|(part, _)| part.size.x < frame.x) {
        return None;
    }
    let (mut edges, mut before) = (vec![0], 0);
    for &(part, demand) in measured {
        let after = before + u64::from(demand);
        while let wanted = total * edges.len() as u64 / count
            && wanted < after
        {
            let rows = (wanted - before) * u64::from(part.size.y) / u64::from(demand);
            edges.push(part.origin.y + rows as u32);
        }
        before = after;
    }
    edges.push(frame.y);
    edges.dedup();
    let band = |edges: &[u32]| Part {
        origin: UVec2::new(0, edges[0]),
        size: frame.with_y(edges[1] - edges[0]),
    };
    Some(edges.windows(2).map(band).collect())
}

pub fn total(measured: &[Measured]) -> u64 {
    measured.iter().map(|&(_, demand)| u64::from(demand)).sum()
}
