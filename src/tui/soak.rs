//! Random keys, clicks, resizes, waits and late replies. `SOAK_EVENTS` sets how many, and
//! `SOAK_FIRST_RUN` the seed to start from.

use rand::{Rng, RngExt, seq::IndexedRandom};
use ratatui::layout::{Position, Size};
use strum::VariantArray;
use tempfile::TempDir;

use crate::{
    app::{
        Action, Event, Input, Question, Request, Screen, Stored, Winner, keys::Context,
        testing::Driver,
    },
    game::{Game, Level, Opening, Player, Rule, Rules, testing::rng},
    i18n::Language,
    net::{ConnectionId, Loss, News, Order, Peer, Status, peer_tests::any_act},
    record::{Given, sgf},
    settings::{Settings, Timing},
    store::{Autosave, SavedGame, Store},
    ui::{Colours, View, testing::draw},
};

const EVENTS_PER_RUN: usize = 2_000;
const KEYS: &str =
    "⏎⏎⏎⏎  ←←→→↑↑↓↓↓123456789112uuurtvnmmpcggdddyyxs#+ttwww⇱⇲:aaab,?⎋⎋⎋é你⇥⇥[]eefffiiop";
const PASTES: [&str; 5] = [
    "a1 b1\n\x1b[2J",
    "a1 b1",
    "x.o/.x./xx.",
    "(;SZ[3]PB[\x1b[2J];B[aa]C[\x1b[2J](;W[bb])(;W[cc]))",
    "(;SZ[3];B[aa])(;SZ[99])",
];

/// Answers a request as the storage thread would, from a fixed set of games.
fn stored(store: &Store, request: Request) -> Option<Stored> {
    Some(match request {
        Request::FindUnfinished => Stored::Unfinished(Some((Rules::CLASSIC, 1))),
        Request::Continue => Stored::Loaded(store.last_unfinished(|_| {}).unwrap().map(Box::new)),
        Request::List => Stored::Listed(store.list(|_| {}).unwrap()),
        Request::Load(path) => Stored::Loaded(Some(SavedGame::load(&path).unwrap().into())),
        Request::Delete(path) => Stored::Deleted(path),
        Request::Export { name, may_replace: false, .. } => Stored::InTheWay(name),
        Request::Export { name, .. } => Stored::Exported(name.into()),
        Request::Progress(happening) => {
            Stored::Progress(store.progress(happening).ok(), Default::default())
        }
        Request::Save { .. } | Request::Remember(_) => return None,
    })
}

/// A friend who joins whenever the user hosts, and then acts at random.
#[derive(Default)]
struct Friend(Option<Peer>);

impl Friend {
    const WIRE: ConnectionId = ConnectionId(0);

    fn take_turn(&mut self, driver: &mut Driver, rng: &mut impl Rng) {
        for order in std::mem::take(&mut driver.orders) {
            match (order, &mut self.0) {
                (Order::Host(_), _) => {
                    let invitation = "127.0.0.1:1/0123456789abcdef01234567".parse().unwrap();
                    driver.hear(News::Ready(rng.random(), vec![invitation; 2]));
                    self.0.insert(Peer::guest(None)).hear(News::Connected(Self::WIRE));
                    return;
                }
                (Order::Send(_, message), Some(peer)) => {
                    peer.hear(News::Heard(Self::WIRE, message))
                }
                (Order::Leave, _) => self.0 = None,
                _ => {}
            }
        }
        let Some(peer) = &mut self.0 else { return };
        assert!(!matches!(peer.status, Status::Lost(Loss::Lie | Loss::Accused)));
        if let Some(act) = peer.table.as_ref().and_then(|table| any_act(&table.record.game, rng)) {
            _ = peer.act(act);
        }
        for order in peer.take_orders() {
            if let Order::Send(_, message) = order {
                driver.hear(News::Heard(Self::WIRE, message));
            }
        }
    }
}

/// The game on the screen, and what is known to have been saved and scored before it.
#[derive(Default)]
struct Watch {
    session: u64,
    game: Option<Game>,
    /// Games in the score, less this one.
    earlier: usize,
}

impl Watch {
    fn check(&mut self, driver: &Driver) {
        let Some(session) = driver.app.session() else { return };
        let (game, score) = (session.game(), &driver.app.score);
        let total = [Winner::Player(Player::One), Winner::Player(Player::Two), Winner::Nobody]
            .map(|winner| score.count(winner))
            .iter()
            .sum();
        if session.id() != self.session {
            // Keys that waited for a reply may have started this game and finished it too.
            let counted = driver.saves.contains_key(&session.id()) && game.is_over() && total > 0;
            let earlier = total - usize::from(counted);
            *self = Self { session: session.id(), game: Some(game.clone()), earlier };
        }
        assert!((self.earlier..=self.earlier + usize::from(game.is_over())).contains(&total));
        assert_eq!(matches!(driver.app.screen, Screen::GameOver(_)), game.is_over());
        if session.is_computers_turn() && !game.is_over() && driver.app.analysis.is_none() {
            assert!(
                driver.job.as_ref().is_some_and(
                    |job| matches!(job.question, Question::Move(_)) && job.game == *game
                )
            );
        }
        match driver.saves.get(&session.id()) {
            Some(record) => {
                assert_eq!(&sgf::parse(&record.to_string(), Given::default()).unwrap().game, game)
            }
            // Not saved, so no move can have been made in it: at most some were undone or redone.
            None => {
                let mut first = self.game.clone().unwrap();
                while first.redo().is_some() {}
                assert!(first.moves().starts_with(game.moves()), "{first:?} became {game:?}");
            }
        }
    }
}

#[test]
fn nothing_panics_stalls_counts_twice_or_goes_unsaved() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let events = number("SOAK_EVENTS", 18_000);
    let home = TempDir::new().unwrap();
    let store = Store::within(home.path(), home.path());
    for text in [
        "(;SZ[3]TTC[W]TTL[best];B[aa])",
        "(;SZ[3]RE[B+];B[aa];W[ba];B[ab];W[bb];B[ac])",
        "(;SZ[9]RE[W+R]AB[aa:ca]PL[W];W[ee])",
    ] {
        Autosave::new(None).save(&store, sgf::parse(text, Given::default()).unwrap()).unwrap();
    }
    let (keys, mut visited): (Vec<_>, _) = (KEYS.chars().collect(), Vec::new());
    let board = |size: &str| Rules::usual(size.parse().unwrap());
    let renju = board("9").under(Rule::Renju).unwrap();
    let swap2 = |rules: Rules| rules.opened_by(Opening::Swap2);
    let boards = [
        board("3"),
        board("4x3"),
        swap2(board("3")),
        renju,
        board("3"),
        board("26x20"),
        swap2(renju),
    ];
    let first = number("SOAK_FIRST_RUN", 0);
    for run in first..first + events / EVENTS_PER_RUN {
        println!("run {run}");
        let mut rng = rng(run as u64);
        let mut driver = Driver::new(Settings {
            rules: boards[run % boards.len()],
            language: Language::VARIANTS[run % Language::VARIANTS.len()],
            level: *Level::all().choose(&mut rng).unwrap(),
            first: *VariantArray::VARIANTS.choose(&mut rng).unwrap(),
            look: *VariantArray::VARIANTS.choose(&mut rng).unwrap(),
            animate: run % 4 != 3,
            clock: Timing((run % 3 == 1).then(|| "0.05+0.5".parse().unwrap())),
            ..Settings::default()
        });
        let colours = *[Colours::None, Colours::Indexed, Colours::True].choose(&mut rng).unwrap();
        let (mut view, mut window, mut watch) =
            (View::new(colours), Size::new(80, 24), Watch::default());
        let (mut late, mut friend) = (Vec::new(), Friend::default());
        for _ in 0..EVENTS_PER_RUN {
            match rng.random_range(0..24) {
                0 => window = Size::new(rng.random_range(0..130), rng.random_range(0..45)),
                1..=3 => {
                    let place = Position::new(
                        rng.random_range(0..=window.width),
                        rng.random_range(0..=window.height),
                    );
                    if let Some(input) = view.click(place) {
                        driver.send(Event::Input(input));
                    }
                }
                4..=5 => late.extend(driver.answers()),
                6..=8 => {
                    std::mem::take(&mut late).into_iter().for_each(|event| _ = driver.send(event))
                }
                9 => {
                    let text = PASTES.choose(&mut rng).unwrap();
                    driver.paste(&text[..rng.random_range(0..3 * text.len()).min(text.len())]);
                }
                10 => {
                    let wheel = Action::Wheel(*[-1, 1].choose(&mut rng).unwrap());
                    driver.send(Event::Input(Input::Action(wheel)));
                }
                11..=13 => _ = driver.wait(rng.random_range(0..600)),
                14 if driver.app.context() == Context::Puzzle => _ = driver.press("tt‥⏎‥"),
                _ => _ = driver.press(&keys.choose(&mut rng).unwrap().to_string()),
            }
            late.extend(
                driver
                    .requests
                    .drain(..)
                    .filter_map(|request| stored(&store, request))
                    .map(Event::Stored),
            );
            watch.check(&driver);
            friend.take_turn(&mut driver, &mut rng);
            watch.check(&driver);
            let buffer = draw(&mut view, &driver.app, window.width, window.height);
            assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
            if !visited.contains(&driver.app.context()) {
                visited.push(driver.app.context());
            }
        }
    }
    assert_eq!(visited.len(), Context::VARIANTS.len(), "only {visited:?} were reached");
}
