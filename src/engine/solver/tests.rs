use proptest::prelude::*;

use super::{
    lines::{FULL, Incidence, Line, Threats},
    *,
};
use crate::{
    engine::{
        Limits,
        oracle::{Oracle, any_endgame, budget, is_sound},
        position::bits,
    },
    game::testing::{cases, game},
};

fn solver(memory: usize) -> Solver {
    let mut solver = Solver::default();
    solver.prepare(memory);
    solver
}

#[test]
fn empty_boards_have_their_published_values() {
    use std::cmp::Ordering::{Equal, Greater};
    // One solver for all, so that a table entry that outlives its board would show.
    let mut solver = solver(1 << 24);
    for (size, win, result) in [
        ("3", 3, Equal),
        ("4x3", 3, Greater),
        ("4", 4, Equal),
        ("5", 4, Equal),
        ("6x4", 4, Equal),
        ("6x5", 4, Greater),
        ("6", 4, Greater),
        ("6", 5, Equal),
        ("8", 4, Greater),
    ] {
        let mut problem = solver.problem(&(&game(size, win, "")).into()).unwrap();
        assert_eq!(problem.solve(&mut budget()).unwrap().proof.result(), result, "{size} K={win}");
    }
}

/// Whether the attacker, moving first, fills a line against a defender who only blocks.
fn maker_wins(lines: &[u64]) -> bool {
    let cells = |lines: &[u64]| bits(lines.iter().fold(0, |cells, line| cells | line));
    cells(lines).any(|made| {
        let left: Vec<_> = lines.iter().map(|line| line & !(1 << made)).collect();
        let unblocked =
            |cell| left.iter().copied().filter(|line| line >> cell & 1 == 0).collect::<Vec<_>>();
        left.contains(&0) || cells(&left).all(|blocked| maker_wins(&unblocked(blocked)))
    })
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_solver_agrees_with_minimax_even_with_a_tiny_table(mut game in any_endgame(), memory in prop_oneof![Just(0), Just(1 << 20)]) {
        let (mut solver, mut oracle) = (solver(memory), Oracle::default());
        let truth = oracle.value(&mut game);
        let mut problem = solver.problem(&(&game).into()).unwrap();
        let first = problem.solve(&mut budget()).unwrap();
        prop_assert!(is_sound(first.proof, truth) && is_sound(first.proof, oracle.after(&mut game, first.point.cell())));
        let Solution { proof, point } = problem.shorten(first, &mut budget());
        prop_assert_eq!((proof, oracle.after(&mut game, point.cell())), (truth, truth));
        prop_assert!(!is_drawn_by_potential(&(&game).into()) || truth == Proof::Draw);
    }

    #[test]
    fn pairings_and_potentials_only_claim_what_blocking_achieves(
        lines in prop::collection::vec(prop::bits::u64::sampled(2..=4, 0..8), 1..8),
    ) {
        let counted: Vec<_> = lines.iter().map(|&cells| Line { cells, missing: cells.count_ones() }).collect();
        let claimed = pairing::blocks_all(&counted, 0xff) || Threats::of(&counted, 0xff).potential < FULL / 2;
        prop_assert!(!claimed || !maker_wins(&lines));
    }

    #[test]
    fn dropping_dead_dominated_and_mirrored_moves_keeps_a_best_one(mut game in any_endgame()) {
        let (bitboard, mut oracle) = (Bitboard::new(&(&game).into()).unwrap(), Oracle::default());
        let live = bitboard.lines.iter().flatten().fold(0, |live, line| live | line.cells) & bitboard.empty;
        let mut incidence = Incidence::new();
        for lines in &bitboard.lines {
            incidence.add(lines, live, 1);
        }
        let truth = oracle.value(&mut game);
        let mut value = |bit: usize| oracle.after(&mut game, bitboard.points[bit].cell());
        let best = bits(incidence.undominated(live)).map(&mut value).max_by_key(|proof| proof.preference());
        prop_assert_eq!(best.unwrap_or(Proof::Draw), truth);
        for (symmetry, bit) in bitboard.symmetries.iter().flat_map(|symmetry| bits(live).map(move |bit| (symmetry, bit))) {
            prop_assert_eq!(value(bit), value(symmetry[bit].into()));
        }
    }

    #[test]
    fn moves_that_leave_a_fork_lose(mut game in any_endgame()) {
        let (bitboard, mut oracle) = (Bitboard::new(&(&game).into()).unwrap(), Oracle::default());
        let (own, other) = (&bitboard.lines[game.to_move().index()], &bitboard.lines[game.to_move().other().index()]);
        let (ours, theirs) = (Threats::of(own, bitboard.empty), Threats::of(other, bitboard.empty));
        if ours.wins | theirs.wins == 0 {
            for bit in bits(bitboard.empty & !theirs.defences(other, bitboard.empty) & !ours.fours) {
                prop_assert_eq!(oracle.after(&mut game, bitboard.points[bit].cell()), Proof::Loss(4));
            }
        }
    }
}

#[test]
fn several_threads_prove_what_one_does() {
    for (size, win, is_won) in [("7x4", 4, false), ("7", 5, false), ("6x5", 4, true)] {
        let mut solver = solver(1 << 24);
        let mut problem = solver.problem(&(&game(size, win, "")).into()).unwrap();
        let reply =
            problem.ask_with(3, Mark::X, UNLIMITED, &mut Budget::new(&Limits::nodes(u64::MAX)));
        assert_eq!(reply.unwrap().proof.is_some(), is_won, "{size}");
    }
}

#[test]
fn only_a_large_open_board_is_out_of_reach() {
    for (size, win, is_out) in
        [("8", 5, true), ("7", 5, false), ("9x4", 4, false), ("15", 5, false)]
    {
        assert_eq!(is_out_of_reach(&(&game(size, win, "")).into(), 3_000_000), is_out, "{size}");
    }
}
