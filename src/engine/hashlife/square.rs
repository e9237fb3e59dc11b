//! A node with its place on the plane, and what can be done to one without stepping it.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::Signed;

use super::leaf::{HashLeaf, LineCut};
use super::store::{EMPTY, Id, Store, block};
use crate::cells::Rect;

/// A node with its level, and its top-left cell on the plane.
#[derive(Clone)]
pub struct PlacedNode {
    pub id: Id,
    pub level: u32,
    pub x: BigInt,
    pub y: BigInt,
}

impl PlacedNode {
    /// Returns a square with other cells in the same place.
    pub fn holding(&self, id: Id) -> Self {
        Self { id, ..self.clone() }
    }

    pub fn area(&self) -> Rect {
        let side = num_bigint::BigUint::from(1u8) << self.level;
        Rect::new(self.x.clone(), self.y.clone(), side.clone(), side)
    }

    /// Returns the square of half the side that starts this many quarter sides in, with `id` as its cells.
    pub fn part(&self, id: Id, column: usize, row: usize) -> Self {
        let offset = |quarters: usize| BigInt::from(quarters) << (self.level - 2);
        Self { id, level: self.level - 1, x: &self.x + offset(column), y: &self.y + offset(row) }
    }

    /// Returns the same cells in the middle of a square twice the side.
    pub fn padded(&self, store: &mut Store<impl HashLeaf>) -> Self {
        let [nw, ne, sw, se] = store.children(self.id);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let (corners, margin) =
            (corners.map(|corner| store.join(corner)), BigInt::from(1) << (self.level - 1));
        Self { id: store.join(corners), level: self.level + 1, x: &self.x - &margin, y: &self.y - margin }
    }

    /// Returns the same cells in a square half the side, if they fit one.
    pub fn trimmed<L: HashLeaf>(&self, store: &mut Store<L>) -> Option<Self> {
        let grid = (self.level > L::PATCH_LEVEL + 1).then(|| store.branches().grandchildren(self.id))?;
        let occupied = |parts: &[Id]| parts.iter().filter(|&&part| part != EMPTY).count();
        let holds_all = |&i: &usize| occupied(&block(&grid, i % 3, i / 3)) == occupied(grid.as_flattened());
        let i = [4, 0, 1, 2, 3, 5, 6, 7, 8].into_iter().find(holds_all)?;
        Some(self.part(store.join(block(&grid, i % 3, i / 3)), i % 3, i / 3))
    }
}

/// A tool that cuts, moves and merges squares, and keeps count of the nodes that it has had to visit.
pub struct Cutter<'a, L> {
    pub store: &'a mut Store<L>,
    pub visits: u64,
    /// The results of one operation. A node other than the empty one has only one level.
    memo: HashMap<[Id; 4], Id>,
}

/// Returns the lowest bits of an offset, which say where it is within a leaf.
fn within_leaf<L: HashLeaf>(offset: &BigInt) -> usize {
    (0..L::LEVEL).map(|bit| usize::from(offset.bit(bit.into())) << bit).sum()
}

impl<'a, L: HashLeaf> Cutter<'a, L> {
    pub fn new(store: &'a mut Store<L>) -> Self {
        Self { store, visits: 0, memo: HashMap::new() }
    }

    fn memoised(&mut self, key: [Id; 4], compute: impl FnOnce(&mut Self) -> Id) -> Id {
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let result = compute(self);
        self.visits += 1;
        self.memo.insert(key, result);
        result
    }

    /// Returns the cells of a square that are inside a rectangle.
    pub fn cropped(&mut self, square: &PlacedNode, rect: &Rect) -> Id {
        let cuts = [
            LineCut { axis: 0, at: &rect.x - &square.x, keeps_after: true },
            LineCut { axis: 0, at: rect.right() - &square.x, keeps_after: false },
            LineCut { axis: 1, at: &rect.y - &square.y, keeps_after: true },
            LineCut { axis: 1, at: rect.bottom() - &square.y, keeps_after: false },
        ];
        cuts.iter().fold(square.id, |id, cut| {
            if cut.at.is_positive() && cut.at.bits() <= square.level.into() {
                self.memo.clear();
                self.cut(id, square.level, cut)
            } else if cut.at.is_positive() == cut.keeps_after {
                EMPTY
            } else {
                id
            }
        })
    }

    fn cut(&mut self, id: Id, level: u32, cut: &LineCut<BigInt>) -> Id {
        if id == EMPTY {
            return EMPTY;
        }
        self.memoised([id; 4], |this| {
            if level == L::LEVEL {
                let cut =
                    LineCut { axis: cut.axis, at: within_leaf::<L>(&cut.at), keeps_after: cut.keeps_after };
                return this.store.add_leaf(&this.store.leaf(id).cut(cut));
            }
            let (mut children, cuts_far_half) = (this.store.children(id), cut.at.bit((level - 1).into()));
            for (i, child) in children.iter_mut().enumerate() {
                let is_far = i >> cut.axis & 1 == 1;
                if is_far == cuts_far_half {
                    *child = this.cut(*child, level - 1, cut);
                } else if is_far != cut.keeps_after {
                    *child = EMPTY;
                }
            }
            this.store.join(children)
        })
    }

    /// Returns the cells moved within their square. Those that leave it are lost.
    pub fn moved(&mut self, id: Id, level: u32, by: [BigInt; 2]) -> Id {
        if by.iter().any(|by| by.bits() > level.into()) {
            return EMPTY;
        }
        let mut four = [EMPTY; 4];
        four[usize::from(by[0].is_positive()) + 2 * usize::from(by[1].is_positive())] = id;
        let offset = by.map(|by| -by);
        let aligned = offset.iter().filter_map(BigInt::trailing_zeros).min().unwrap_or(u64::MAX);
        self.memo.clear();
        self.window(four, level, &offset, aligned)
    }

    /// Cuts one square out of a block of four. The low bits of `offset` say where; the lowest `aligned` are zero.
    fn window(&mut self, four: [Id; 4], level: u32, offset: &[BigInt; 2], aligned: u64) -> Id {
        if u64::from(level) <= aligned || four == [EMPTY; 4] {
            return four[0];
        }
        self.memoised(four, |this| {
            if level == L::LEVEL {
                let leaf =
                    L::window(&four.map(|id| this.store.leaf(id)), offset.each_ref().map(within_leaf::<L>));
                return this.store.add_leaf(&leaf);
            }
            let [left, top] = offset.each_ref().map(|offset| usize::from(offset.bit((level - 1).into())));
            let grid = this.store.branches().grid_of(four);
            let quarter =
                |i: usize| this.window(block(&grid, left + i % 2, top + i / 2), level - 1, offset, aligned);
            let children = std::array::from_fn(quarter);
            this.store.join(children)
        })
    }

    pub fn union(&mut self, a: Id, b: Id, level: u32) -> Id {
        self.memo.clear();
        self.merge(a, b, level)
    }

    fn merge(&mut self, a: Id, b: Id, level: u32) -> Id {
        if a == EMPTY || b == EMPTY || a == b {
            return a.max(b);
        }
        self.memoised([a, b, a, b], |this| {
            if level == L::LEVEL {
                return this.store.add_leaf(&this.store.leaf(a).merged(&this.store.leaf(b)));
            }
            let (a, b) = (this.store.children(a), this.store.children(b));
            let children = std::array::from_fn(|i| this.merge(a[i], b[i], level - 1));
            this.store.join(children)
        })
    }
}
