use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::*;
use crate::{
    engine::oracle::{Oracle, budget, is_sound, with_either_to_move},
    game::{
        Board, Mark, Rules, line_through,
        testing::{game, rng},
    },
};

fn prover(memory: usize) -> Prover {
    let mut prover = Prover::default();
    prover.prepare(100_000, memory);
    prover
}

/// A large board with nine empty cells close together, where no single move wins. The counts of
/// stones are seldom even.
fn crowded_board(rules: Rules, rng: &mut impl Rng) -> Board {
    // Marks in pairs, like bricks, make no line.
    let mut board = Board::new(rules);
    for cell in rules.size().cells() {
        board.set(cell, Some(Mark::BOTH[(cell.column() / 2 + cell.row()) % 2]));
    }
    let mut cells: Vec<_> = rules.size().cells().collect();
    cells.shuffle(rng);
    let centre = cells[0];
    cells.sort_by_key(|cell| {
        cell.column().abs_diff(centre.column()).max(cell.row().abs_diff(centre.row())).max(2)
    });
    let (empty, filled) = cells.split_at(9);
    for &cell in empty {
        board.set(cell, None);
    }
    // One side takes over most of the stones that it can, which gives it threats.
    let favoured = *Mark::BOTH.choose(rng).unwrap();
    for &cell in filled {
        let old = board.get(cell);
        let mark = if rng.random_bool(0.8) { favoured } else { favoured.other() };
        board.set(cell, Some(mark));
        if empty.iter().chain([&cell]).any(|&end| line_through(&board, end, mark).is_some()) {
            board.set(cell, old);
        }
    }
    board
}

#[test]
fn the_prover_agrees_with_minimax_on_large_crowded_boards() {
    let mut rng = rng(1);
    let rules = [("9", 5), ("10x8", 5), ("13x5", 4), ("9x8", 4), ("11", 6)]
        .map(|(size, win)| game(size, win, "").rules());
    // One prover for all, and a small one, so that entries meet other boards and the other mover.
    let mut prover = prover(1 << 16);
    let (mut wins, mut losses, mut long) = (0, 0, 0);
    for rules in rules.into_iter().cycle().take(300) {
        let board = crowded_board(rules, &mut rng);
        assert!(board.size().area() > 64);
        let mut oracle = Oracle::default();
        for mut game in with_either_to_move(&board) {
            prover.forget_if_full();
            let mut position = Position::from(&game);
            let claim =
                budget().with_nodes(500, |budget| prover.win_or_loss(&mut position, budget));
            let Some(claim) = claim else { continue };
            let truth = oracle.value(&mut game);
            assert!(is_sound(claim, truth), "{claim:?} for {truth:?} in {game:?}");
            if let Proof::Win(plies) = claim {
                let win = prover.win_within(&mut position, plies, &mut budget()).unwrap();
                let win = prover.shorten(&mut position, win, &mut budget());
                assert!(is_sound(win.proof, oracle.after(&mut game, win.point.cell())));
            }
            wins += usize::from(claim.is_win());
            losses += usize::from(claim.is_loss());
            long += usize::from(truth.plies() >= Some(5));
        }
    }
    assert!(wins >= 200 && losses >= 20 && long >= 30, "{wins} wins, {losses} losses, {long} long");
}

#[test]
fn wins_by_open_threes_are_proved_unless_a_counter_four_refutes_them() {
    let mut prover = prover(1 << 20);
    // X has two open twos, and j8 makes both into threes.
    let plain = game("15", 5, "h8 a1 i8 a15 j9 o1 j10 o15");
    let win = prover.win(&mut (&plain).into(), Depth::vct_steps(), &mut budget()).unwrap();
    assert_eq!(win.proof, Proof::Win(5));
    // Here O answers j8 with the four g11, whose block is no threat, and then j11 with another.
    let mut refuted = Position::from(&game("15", 5, "h8 f11 i8 e11 j9 d11 j10 h12 c11 h13 j8"));
    assert_eq!(prover.loss(&mut refuted, Depth::vcf_steps(), &mut budget()), None);
}

#[test]
fn a_failure_to_win_quickly_does_not_hide_a_slower_win() {
    let mut position = Position::from(&game("15", 5, "h8 a1 i9 a15 i8 o1"));
    let mut prover = prover(1 << 20);
    assert!(prover.win_within(&mut position, 5, &mut budget()).is_none());
    assert!(prover.win(&mut position, Depth::vct_steps(), &mut budget()).is_some());
}
