//! Two peers, with the wire between them in the test's hands.

use std::collections::VecDeque;

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    game::{
        Clocks, Game, Mark, Opening, Player, Rule, Rules, Seat, Seats, TimeControl,
        testing::{cell, rng},
    },
    record::Record,
};

const HOST: usize = 0;
const GUEST: usize = 1;

struct Pair {
    peers: [Peer; 2],
    /// What is on its way to each, as text.
    wire: [VecDeque<String>; 2],
    connection: ConnectionId,
}

impl Pair {
    fn new(rules: Rules) -> Self {
        let record = Record::new(Game::new(rules), Seats::against(Seat::Remote, Mark::X));
        let mut host =
            Peer::host(Record { clocks: Some(Clocks::new(TimeControl::new(5, 3))), ..record });
        host.hear(News::Ready(7, Vec::new()));
        let mut pair =
            Self { peers: [host, guest(0)], wire: Default::default(), connection: ConnectionId(0) };
        pair.reconnect();
        pair.settle();
        pair
    }

    fn hear(&mut self, side: usize, news: News) {
        self.peers[side].hear(news);
        self.post(side);
    }

    fn post(&mut self, side: usize) {
        for order in self.peers[side].take_orders() {
            if let Order::Send(id, message) = order
                && id == self.connection
            {
                self.wire[1 - side].push_back(message.to_string());
            }
        }
    }

    fn act(&mut self, side: usize, act: Act) -> Result<(), Refusal> {
        let done = self.peers[side].act(act);
        self.post(side);
        done
    }

    fn deliver(&mut self, side: usize) {
        if let Some(text) = self.wire[side].pop_front() {
            self.hear(side, News::Heard(self.connection, Message::parse(&text).expect(&text)));
        }
    }

    fn settle(&mut self) {
        while self.wire.iter().any(|texts| !texts.is_empty()) {
            [HOST, GUEST].into_iter().for_each(|side| self.deliver(side));
        }
    }

    /// Whatever was on its way is lost, and the host does not notice.
    fn reconnect(&mut self) {
        self.wire = Default::default();
        self.hear(GUEST, News::Lost(self.connection, Loss::Dropped));
        self.connection.0 += 1;
        self.hear(GUEST, News::Connected(self.connection));
    }

    fn table(&self, side: usize) -> &Table {
        self.peers[side].table.as_ref().unwrap()
    }

    fn assert_equal(&mut self) {
        self.settle();
        assert!(self.peers.iter().all(|peer| peer.status == Status::Connected), "{:?}", self.peers);
        assert_eq!(&self.table(HOST).turned(), self.table(GUEST));
    }
}

fn guest(visit: u64) -> Peer {
    let mut guest = Peer::guest(crate::game::Name::parse("Bo").unwrap());
    guest.hear(News::Ready(visit, Vec::new()));
    guest
}

fn any_move(game: &Game, rng: &mut impl Rng) -> Option<Act> {
    Some(Act::Move(game.moves().len(), game.legal_moves().choose(rng)?))
}

/// Of those that a guest may make.
pub fn any_act(game: &Game, rng: &mut impl Rng) -> Option<Act> {
    let proposal = *[Proposal::Undo, Proposal::Draw, Proposal::Rematch].choose(rng)?;
    Some(match rng.random_range(0..40) {
        0 => Act::Resign,
        2..=6 => Act::Choose(*[None, Some(Mark::X), Some(Mark::O)].choose(rng)?),
        7..=14 => Act::Propose(proposal),
        15..=20 => Act::Accept(proposal),
        21..=23 => Act::Decline(proposal),
        _ => any_move(game, rng)?,
    })
}

#[test]
fn whatever_crosses_or_is_cut_the_tables_end_equal_and_nobody_is_called_a_liar() {
    let renju = Rules::usual("9".parse().unwrap()).under(Rule::Renju).unwrap();
    for seed in 0..300 {
        let rules = [Rules::CLASSIC, renju.opened_by(Opening::Swap2)][seed as usize % 2];
        let (mut pair, mut rng) = (Pair::new(rules), rng(seed));
        for step in 1..300 {
            let side = rng.random_range(HOST..=GUEST);
            match (rng.random_range(0..40), &pair.peers[side].table) {
                (0..=1, _) => pair.reconnect(),
                (2, _) => {
                    pair.peers[GUEST] = guest(step);
                    pair.reconnect();
                }
                (3, _) => pair.assert_equal(),
                (4, _) => _ = pair.act(HOST, Act::Flag),
                (5..=24, Some(table)) if let Some(act) = any_act(&table.record.game, &mut rng) => {
                    _ = pair.act(side, act);
                }
                _ => pair.deliver(side),
            }
        }
        pair.assert_equal();
    }
}

#[test]
fn no_move_is_lost_or_doubled() {
    for seed in 0..100 {
        let (mut pair, mut rng, mut made) = (Pair::new(Rules::GOMOKU), rng(seed), Vec::new());
        for _ in 0..300 {
            let side = rng.random_range(HOST..=GUEST);
            match (rng.random_range(0..5), any_move(&pair.table(side).record.game, &mut rng)) {
                (0, _) => pair.reconnect(),
                (1, Some(act @ Act::Move(_, cell))) if pair.act(side, act).is_ok() => {
                    made.push(cell)
                }
                _ => pair.deliver(side),
            }
        }
        pair.assert_equal();
        assert!(made.len() > 2 && pair.table(HOST).record.game.moves() == made);
    }
}

#[test]
fn a_lie_ends_the_connection_and_changes_nothing() {
    for (victim, text) in [
        (HOST, "ask 0 1 move 1 b2"),
        (HOST, "ask 0 1 move 1 z9"),
        (HOST, "ask 0 1 move 0 a1"),
        (HOST, "ask 5 1 move 1 a1"),
        (HOST, "ask 0 9 move 1 a1"),
        (HOST, "ask 0 1 accept draw"),
        (HOST, "ask 0 1 flag"),
        (HOST, "ask 0 1 take X"),
        (HOST, "did host 0 0 resign"),
        (HOST, "hello 0 -"),
        (GUEST, "did host 0 0 move 1 a1"),
        (GUEST, "did guest 0 0 move 1 a1"),
        (GUEST, "did guest 0 0 resign"),
        (GUEST, "did host 0 0 accept undo"),
        (GUEST, "did host 0 0 flag"),
        (GUEST, "start 0\n(;SZ[3]TTC[B]TTG[1])"),
    ] {
        let mut pair = Pair::new(Rules::CLASSIC);
        pair.act(HOST, Act::Move(0, cell("b2"))).unwrap();
        pair.settle();
        let before = pair.table(victim).clone();
        pair.wire[victim].push_back(text.into());
        pair.settle();
        assert_eq!(
            (&pair.peers[victim].status, pair.table(victim)),
            (&Status::Lost(Loss::Lie), &before),
            "{text}"
        );
        assert_eq!(pair.peers[1 - victim].status, Status::Lost(Loss::Accused), "{text}");
    }
}

#[test]
fn an_older_window_cannot_take_the_seat_back() {
    let mut pair = Pair::new(Rules::CLASSIC);
    let older = std::mem::replace(&mut pair.peers[GUEST], guest(1));
    pair.reconnect();
    pair.assert_equal();
    pair.peers[GUEST] = older;
    pair.reconnect();
    pair.settle();
    assert!(
        pair.peers[GUEST].status == Status::Lost(Loss::Replaced) && pair.peers[GUEST].has_ended()
    );
    assert_eq!(pair.peers[HOST].status, Status::Connected);
    assert_eq!(pair.table(HOST).record.seats.name(Player::Two).unwrap().to_string(), "Bo");
}
