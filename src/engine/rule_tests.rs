//! The engine under standard and renju, against the plain judge. Random play seldom holds an
//! overline or a forbidden cell, so the positions are built from shapes that do.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    oracle::{Oracle, ample, budget, is_sound},
    position::{Point, PointSet, Position, Tactics, Threat},
    prover::Depth,
    *,
};
use crate::game::{
    Board, Cell, Foul, Game, Level, Mark, Rule, Rules, Setup, forbidden, line_through,
    testing::{after, cell, plant_shape, rng, set_up_under},
};

const RULES: [Rule; 3] = [Rule::Renju, Rule::Standard, Rule::Renju];

/// Shapes that cross each other's empty cells, most of them X's.
fn plant_shapes(board: &mut Board, shapes: usize, rng: &mut impl Rng) {
    let size = board.size();
    let mut hub = size.step(size.centre(), (rng.random_range(-2..=2i8).into(), 0)).unwrap();
    for _ in 0..shapes {
        plant_shape(board, hub, if rng.random_bool(0.7) { Mark::X } else { Mark::O }, rng);
        let is_near = |cell: &Cell| Point::from(*cell).lines_up_with(hub.into(), 3);
        if rng.random_bool(0.4) {
            hub = *Vec::from_iter(board.empty_cells().filter(is_near)).choose(rng).unwrap();
        }
    }
}

/// Games that are not over, with either side to move, in which the mover cannot win at once.
fn games(board: &Board) -> impl Iterator<Item = Game> + use<> {
    let games = Mark::BOTH.map(|to_move| Game::from_setup(Setup { board: board.clone(), to_move }));
    games.into_iter().flatten().filter(|game| !game.is_over() && !wins_at_once(game))
}

fn open_games(seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = rng(seed);
    RULES.into_iter().cycle().flat_map(move |rule| {
        let mut board = Board::new(Rules::usual("11".parse().unwrap()).under(rule).unwrap());
        plant_shapes(&mut board, rng.random_range(2..9), &mut rng);
        games(&board)
    })
}

pub fn endgames(seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = rng(seed);
    let games = RULES.into_iter().cycle().flat_map(move |rule| {
        let mut board = Board::new(Rules::usual("9".parse().unwrap()).under(rule).unwrap());
        // Marks in pairs, like bricks, make no line.
        for cell in board.size().cells() {
            board.set(cell, Some(Mark::BOTH[(cell.column() / 2 + cell.row()) % 2]));
        }
        plant_shapes(&mut board, rng.random_range(1..7), &mut rng);
        games(&board)
    });
    games.filter(|game| game.board().empty_cells().count() <= 9)
}

fn winning_cells(board: &Board, mark: Mark) -> impl Iterator<Item = Cell> {
    board.empty_cells().filter(move |&cell| line_through(board, cell, mark).is_some())
}

fn wins_at_once(game: &Game) -> bool {
    !game.is_over() && winning_cells(game.board(), game.to_move()).next().is_some()
}

/// The same stones under freestyle, unless they make a line there.
fn as_freestyle(game: &Game) -> Option<Game> {
    let board = game.board().as_freestyle();
    Game::from_setup(Setup { board, to_move: game.to_move() }).ok()
}

#[test]
fn patterns_and_forbidden_cells_agree_with_the_plain_judge() {
    let (mut fouls, mut false_threes) = ([0; 3], 0);
    for game in open_games(1).take(1_500) {
        let (position, board) = (Position::from(&game), game.board());
        let mover = game.to_move();
        assert_eq!(position.legal_points(), game.legal_moves().map(Point::from).collect());
        for cell in board.empty_cells() {
            let foul = forbidden(board, cell).map(|forbidden| forbidden.foul);
            assert_eq!(position.is_forbidden(cell.into(), Mark::X), foul.is_some(), "{game:?}");
            if let Some(foul) = foul {
                fouls[foul as usize] += 1;
            }
            let threat = position.threat(cell.into(), mover);
            let is_restricted = game.rules().rule().restricts(mover);
            false_threes +=
                usize::from(is_restricted && threat == Threat::DoubleThree && foul.is_none());
            assert_ne!(threat, Threat::Five);
            if threat > Threat::None || cell.row() == cell.column() {
                let mut next = board.clone();
                next.set(cell, Some(mover));
                let wins: PointSet = winning_cells(&next, mover).map(Point::from).collect();
                assert_eq!(position.completions(cell.into(), mover).collect::<PointSet>(), wins);
                let ways =
                    usize::from(threat >= Threat::Four) + usize::from(threat == Threat::Fork);
                assert_eq!(ways, wins.into_iter().count().min(2), "{cell} in {game:?}");
            }
        }
    }
    assert!(fouls.iter().all(|&count| count >= 100), "{fouls:?}");
    assert!(fouls[Foul::DoubleThree as usize] >= 300 && false_threes >= 10, "{false_threes}");
}

#[test]
fn every_proof_of_an_endgame_agrees_with_minimax() {
    // One engine for all, so that a table that ignored the rule or the turn would show.
    let mut engine = Engine::default();
    let (mut changed_by_the_rule, mut by_the_prover, mut by_the_solver) = (0, 0, 0);
    for mut game in endgames(2).take(1_500) {
        let (mut oracle, mut position) = (Oracle::default(), Position::from(&game));
        let truth = oracle.value(&mut game);
        check_tactics(&position, &mut game, &mut oracle);
        engine.begin(&position, &ample());
        let claim = budget().with_nodes(300, |part| engine.prover.win_or_loss(&mut position, part));
        assert!(claim.is_none_or(|claim| is_sound(claim, truth)), "{claim:?} in {game:?}");
        assert!(!solver::is_drawn_by_potential(&position) || truth == Proof::Draw);
        if let Some(mut freestyle) = as_freestyle(&game).filter(|game| !game.is_over()) {
            let other = engine.analyze(&freestyle, &ample()).unwrap().verdict;
            changed_by_the_rule += usize::from(other.proof().unwrap().result() != truth.result());
            if position.plays_as_freestyle() {
                assert_eq!(Oracle::default().value(&mut freestyle), truth);
                by_the_solver += 1;
            }
        }
        by_the_prover += usize::from(claim.is_some());

        let (analysis, cells) = engine.analyze_all(&game, &ample()).unwrap();
        assert_eq!(analysis.verdict, Verdict::Proved(truth), "{game:?}");
        assert_eq!(cells.len(), game.legal_moves().count());
        for (cell, proof) in cells {
            assert!(is_sound(proof, oracle.after(&mut game, cell)), "{cell} in {game:?}");
        }
        let line = engine.variation(&game, analysis, &ample().stop).moves;
        let end = line.into_iter().fold(game.clone(), |game, cell| after(&game, cell));
        assert!(truth == Proof::Draw || end.winning_line().is_some(), "{game:?}");
        let best = engine.choose(&game, Level::BEST, &ample(), &mut rng(0)).unwrap();
        assert_eq!(oracle.after(&mut game, best), truth);
    }
    let counts = [changed_by_the_rule, by_the_prover, by_the_solver];
    assert!(counts.iter().all(|&count| count >= 150), "{counts:?}");
}

fn check_tactics(position: &Position, game: &mut Game, oracle: &mut Oracle) {
    let (claim, moves) = match position.tactics() {
        Tactics::Wins(plies, _) => (Proof::Win(plies.into()), position.root_moves()),
        Tactics::Loses => (Proof::Loss(2), position.legal_points()),
        Tactics::Block(_) => {
            (Proof::Loss(2), without(position.legal_points(), position.root_moves()))
        }
        Tactics::Defend => (Proof::Loss(4), without(position.legal_points(), position.defences())),
        Tactics::Free => return,
        Tactics::Full => panic!("the game is not over"),
    };
    for point in moves {
        assert!(is_sound(claim, oracle.after(game, point.cell())), "{claim:?} in {game:?}");
    }
}

fn without(points: PointSet, others: PointSet) -> PointSet {
    points.into_iter().filter(|&point| !others.contains(point)).collect()
}

/// Plays a proof out against every legal reply, with the plain judge to say who has won.
fn check_win(prover: &mut Prover, game: &Game, plies: u16) {
    if wins_at_once(game) {
        return;
    }
    assert!(plies >= 3 && !game.is_over(), "no win in time in {game:?}");
    let mut position = Position::from(game);
    let logged = prover.recall(&position).filter(|win| win.proof.plies() <= Some(plies));
    let win = logged.or_else(|| prover.win_within(&mut position, plies, &mut budget())).unwrap();
    let game = after(game, win.point.cell());
    assert!(!game.is_over());
    for reply in game.legal_moves() {
        check_win(prover, &after(&game, reply), plies - 2);
    }
}

/// Endgames have no room for threes, nor for the far stones that make a three false.
#[test]
fn wins_on_an_open_board_beat_every_legal_reply() {
    let (mut prover, mut wins) = (Prover::default(), [0; 2]);
    prover.prepare(100_000, 1 << 24);
    for game in open_games(3).take(400) {
        let depths = Depth::vcf_steps().chain(Depth::vct_steps());
        let win = budget().with_nodes(100, |part| prover.win(&mut (&game).into(), depths, part));
        if let Some(Proof::Win(plies @ ..=7)) = win.map(|win| win.proof) {
            check_win(&mut prover, &game, plies);
            wins[usize::from(plies > 3)] += 1;
        }
    }
    assert!(wins[0] >= 50 && wins[1] >= 20, "{wins:?}");
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let game = set_up_under(Rule::Renju, ["g8 i8 h7 h9 c3", "d4 e5 f6"], Mark::O);
    let analysis = Engine::default().analyze(&game, &ample()).unwrap();
    assert_eq!((analysis.best, analysis.verdict), (cell("g7"), Verdict::Proved(Proof::Win(3))));
}

#[test]
fn a_fork_that_a_far_stone_could_forbid_forces_nothing() {
    // h8 makes a straight four and two threes. The row's is false, since j8 would be a double three;
    // a white stone at j5 changes that.
    let game = set_up_under(Rule::Renju, ["g8 i8 h7 h9 j6 j7 k9 l10 g9 f10 e11", "e8"], Mark::O);
    let is_forbidden = |game: &Game| forbidden(game.board(), cell("h8")).is_some();
    assert!(!is_forbidden(&game) && is_forbidden(&after(&game, cell("j5"))));
    assert!(!Position::from(&game).is_sure_fork(cell("h8").into(), Mark::X));
}

#[test]
fn no_level_plays_a_forbidden_move() {
    let mut engine = Engine::default();
    let tempted = |game: &Game| game.forbidden_cells().next().is_some();
    for (seed, game) in (0..60).zip(open_games(5).filter(tempted)) {
        for level in Level::all() {
            let cell = engine.choose(&game, level, &Limits::nodes(seed * 20), &mut rng(seed));
            assert_eq!(game.check(cell.unwrap()), Ok(()), "{level} in {game:?}");
        }
    }
}
