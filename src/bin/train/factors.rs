//! How the model's weights are put together from the parameters that are learnt.
//!
//! Each row of weights is a sum of rows of parameters, most of which it shares with others. Rare
//! shapes so borrow from common ones, renju borrows from freestyle, and the coarse embeddings can
//! play other K alone.

use std::collections::HashMap;

use strum::VariantArray;
use tictactoe::engine::{
    network::{CHANNELS, Head, Role},
    position::{Arm, Content, Shape},
};

const HEAD_ROWS: usize = size_of::<Head>() / size_of::<[f32; CHANNELS]>();

/// What the rows that share a parameter have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Factor {
    Head(usize),
    /// The pattern that each side would make.
    Coarse(usize),
    /// The cells as far as one side can use them.
    Usable(Content, [Arm; 2]),
    /// The cells up to so far from the middle.
    Near(usize, [Arm; 2]),
    /// Every cell, read from either end.
    Exact([Arm; 2]),
    /// Another factor, for one side of renju alone.
    Only(Role, Box<Factor>),
}

impl Factor {
    /// The fewer examples that a parameter sees, the harder it is pulled towards zero.
    const fn decay(&self) -> f32 {
        match self {
            Self::Head(_) | Self::Coarse(_) => 0.08,
            Self::Usable(..) | Self::Near(..) | Self::Only(..) => 0.7,
            Self::Exact(_) => 2.0,
        }
    }
}

pub struct Parameter {
    pub decay: f32,
    /// Whether it starts at random. The rest are corrections, which start at zero.
    pub is_base: bool,
}

pub struct Factors {
    pub parameters: Vec<Parameter>,
    /// For each row of the model, the parameters that add up to it.
    pub sources: Vec<Vec<usize>>,
}

impl Factors {
    pub fn new() -> Self {
        let (mut parameters, mut known) = (Vec::new(), HashMap::new());
        let mut sources = Vec::new();
        for &role in Role::VARIANTS {
            let heads = (0..HEAD_ROWS).map(|row| vec![Factor::Head(row)]);
            for shared in Shape::all().map(shape_factors).chain(heads) {
                let is_common =
                    |factor: &&Factor| !matches!(factor, Factor::Near(..) | Factor::Exact(_));
                let own = shared.iter().filter(|factor| role != Role::Plain && is_common(factor));
                let own: Vec<_> =
                    own.map(|factor| Factor::Only(role, factor.clone().into())).collect();
                let row = shared.into_iter().chain(own).map(|factor| {
                    *known.entry(factor).or_insert_with_key(|factor| {
                        let is_base = matches!(factor, Factor::Head(_) | Factor::Coarse(_));
                        parameters.push(Parameter { decay: factor.decay(), is_base });
                        parameters.len() - 1
                    })
                });
                sources.push(row.collect());
            }
        }
        Self { parameters, sources }
    }
}

/// None for a shape that holds no stone, whose embedding stays zero.
fn shape_factors(shape: Shape) -> Vec<Factor> {
    let Some(coarse) = shape.coarsened() else { return Vec::new() };
    let mut factors = vec![Factor::Coarse(coarse.index())];
    let Some(arms) = shape.arms() else { return factors };
    let cut = |keeps: &dyn Fn(usize, Content) -> bool| {
        let mut arms = arms.map(|mut arm| {
            let kept = (0..arm.len()).take_while(|&place| keeps(place, arm[place])).count();
            arm[kept..].fill(Content::Edge);
            arm
        });
        arms.sort();
        arms
    };
    for side in [Content::Own, Content::Other] {
        factors.push(Factor::Usable(side, cut(&|_, cell| cell == side || cell == Content::Empty)));
    }
    for reach in [2, 3] {
        factors.push(Factor::Near(reach, cut(&|place, _| place < reach)));
    }
    factors.push(Factor::Exact(cut(&|_, _| true)));
    factors
}
