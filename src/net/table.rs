//! The game that two machines share, and what each player may do to it. Both run these rules.

use strum::{Display, EnumString};

use crate::{
    game::{Cell, Clocks, DrawBy, Duty, Game, IllegalMove, Mark, Outcome, Player},
    record::Record,
};

/// What needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Proposal {
    /// Take back the proposer's last move, and any reply.
    Undo,
    Draw,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// At this ply, so that a move cannot land in a position that it was not meant for.
    Move(usize, Cell),
    /// In Swap2: a side, or none to add two stones.
    Choose(Option<Mark>),
    Resign,
    Propose(Proposal),
    Accept(Proposal),
    Decline(Proposal),
    /// The side to move has run out of time. Only the host may say so.
    Flag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(IllegalMove),
    NotYourTurn,
    ChooseFirst,
    NothingToUndo,
    /// The act makes no sense as things stand.
    OutOfPlace,
}

/// On each machine, whoever sits at it is [`Player::One`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub record: Record,
    /// It lapses with the next move.
    pub proposal: Option<(Player, Proposal)>,
}

impl Table {
    /// A refused act changes nothing.
    pub fn apply(&mut self, by: Player, act: Act) -> Result<(), Refusal> {
        let (game, mark) = (&self.record.game, self.record.seats.mark(by));
        let is_asked = |proposal| self.proposal == Some((by.other(), proposal));
        match (act, game.duty()) {
            (Act::Accept(proposal), _) if is_asked(proposal) => self.grant(by.other(), proposal)?,
            (Act::Decline(proposal), _) if is_asked(proposal) => {}
            (Act::Propose(proposal), _) if is_asked(proposal) && proposal != Proposal::Undo => {
                self.grant(by.other(), proposal)?;
            }
            (Act::Propose(proposal), _) if self.proposal != Some((by, proposal)) => {
                self.clone().grant(by, proposal)?;
                self.proposal = Some((by, proposal));
                return Ok(());
            }
            _ if game.is_over() => return Err(Refusal::OutOfPlace),
            (Act::Move(..) | Act::Choose(_), _) if game.actor() != mark => {
                return Err(Refusal::NotYourTurn);
            }
            (Act::Move(..), Some(Duty::Choose { .. })) | (Act::Resign, Some(_)) => {
                return Err(Refusal::ChooseFirst);
            }
            (Act::Move(ply, cell), _) if ply == game.moves().len() => {
                self.record.play(cell).map_err(Refusal::Illegal)?;
            }
            (Act::Choose(side), Some(Duty::Choose { may_add_two }))
                if may_add_two || side.is_some() =>
            {
                self.record.answer_offer(side);
            }
            (Act::Resign, _) => self.record.game.resign(mark),
            (Act::Flag, _) if self.record.on_the_clock().is_some() => self.record.lose_on_time(),
            _ => return Err(Refusal::OutOfPlace),
        }
        self.proposal = None;
        Ok(())
    }

    fn grant(&mut self, proposer: Player, proposal: Proposal) -> Result<(), Refusal> {
        let Record { game, seats, clocks, remote_id, .. } = &mut self.record;
        match (proposal, game.is_over()) {
            (Proposal::Undo, false) => {
                let turn = game.last_turn(|mark| seats.player(mark) == proposer);
                self.record.take_back_to(turn.ok_or(Refusal::NothingToUndo)?);
                self.record.game.forget_undone();
            }
            (Proposal::Draw, false) if game.duty().is_some() => return Err(Refusal::ChooseFirst),
            (Proposal::Draw, false) => game.end(Outcome::Draw(DrawBy::Agreement)),
            (Proposal::Rematch, true) => {
                *game = Game::new(game.rules());
                *clocks = clocks.map(|clocks| Clocks::new(clocks.control));
                // The two machines' ids differ in the lowest bit.
                *remote_id = remote_id.map(|id| id.wrapping_add(2));
                seats.change_sides();
            }
            _ => return Err(Refusal::OutOfPlace),
        }
        Ok(())
    }

    /// The same table as the other machine holds it.
    pub fn turned(&self) -> Self {
        let Record { game, seats, clocks, remote_id, .. } = &self.record;
        let turn = |clocks: Clocks| {
            let mut turned = clocks;
            Player::BOTH
                .into_iter()
                .for_each(|player| turned.set(player, clocks.left(player.other())));
            turned
        };
        let record = Record {
            clocks: clocks.map(turn),
            remote_id: remote_id.map(|id| id ^ 1),
            ..Record::new(game.clone(), seats.turned())
        };
        Self { record, proposal: self.proposal.map(|(by, proposal)| (by.other(), proposal)) }
    }
}
