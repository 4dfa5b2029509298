//! A position as the model takes it, and what the model should say of it.

use tictactoe::engine::{
    network::Role,
    position::{Point, Position, Shape},
};

/// The shapes around one empty cell, for the mover and for the opponent.
pub type CellInput = [[Shape; 4]; 2];

#[derive(Default)]
pub struct Example {
    /// The mover's and the opponent's.
    pub roles: [Role; 2],
    /// The candidate moves, then the other empty cells that see a stone.
    pub cells: Vec<CellInput>,
    pub candidates: usize,
    /// The policy's target, as an index into the candidates.
    pub best: Option<usize>,
    /// The value's target: the mover's expected score.
    pub chance: f32,
}

impl Example {
    /// Refills the example, to reuse its memory. `coarse` holds [`Shape::coarsened`] of each shape.
    pub fn load(
        &mut self,
        position: &Position,
        best: Option<Point>,
        chance: f32,
        coarse: &[Option<Shape>],
    ) {
        let candidates = position.legal_among(position.candidates());
        let sides = [position.to_move(), position.to_move().other()];
        let input = |point| sides.map(|mark| position.shapes(point)[mark.index()].all());
        self.roles = sides.map(|mark| Role::of(position.rules().rule(), mark));
        self.cells.clear();
        self.cells.extend(candidates.into_iter().map(input));
        self.candidates = self.cells.len();
        let others =
            position.empty_points().into_iter().filter(|&point| !candidates.contains(point));
        let sees_a_stone =
            |cell: &CellInput| cell[0].iter().any(|shape| coarse[shape.index()].is_some());
        self.cells.extend(others.map(input).filter(sees_a_stone));
        self.best = best.and_then(|best| candidates.into_iter().position(|point| point == best));
        self.chance = chance;
    }

    /// Shows the position as the network sees one with another K.
    pub fn coarsen(&mut self, coarse: &[Option<Shape>]) {
        for shape in self.cells.as_flattened_mut().as_flattened_mut() {
            *shape = coarse[shape.index()].unwrap_or(*shape);
        }
    }
}
